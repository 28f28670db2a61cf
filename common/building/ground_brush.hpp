// What the brushes that raise, lower, smooth and paint do to the ground.
#pragma once

#include "common/building/brush.hpp"
#include "common/sim/blocks/edit_rules.hpp"

namespace farvox {

// Whole blocks of stone, soil, sand or snow. Trees, and most of what is built, only stand on it.
bool is_ground(const BlockState& block);

// The top of the ground in a column: the one nearest to the brush's centre, so that it also works on the floor of a
// cave. Nothing if that is too far above or below, or not loaded.
std::optional<int32_t> ground_height(const BlockSource& world, const Brush& brush, int32_t x, int32_t z);

// Each cell once, and all within the brush's bounds. None for a brush of trees.
std::vector<BlockEdit> ground_edits(const BlockSource& world, const Brush& brush);

} // namespace farvox
