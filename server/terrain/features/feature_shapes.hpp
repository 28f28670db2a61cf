// Shapes one tree, cactus, boulder or ruin from its data and dice.
#pragma once

#include "server/terrain/features/sculpture.hpp"
#include "server/terrain/noise/dice.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

Sculpture sculpt(const FeatureData& feature, Dice& dice);

} // namespace farvox::server
