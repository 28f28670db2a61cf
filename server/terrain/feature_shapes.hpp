// Shapes one tree, cactus, boulder or ruin from its data and dice.
#pragma once

#include "server/terrain/dice.hpp"
#include "server/terrain/sculpture.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox {

Sculpture sculpt(const FeatureData& feature, Dice& dice);

} // namespace farvox
