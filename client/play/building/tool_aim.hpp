// What a tool is aimed at, and which block it builds with.
#pragma once

#include "client/play/building/tool_state.hpp"
#include "common/sim/angles.hpp"
#include "common/sim/block_source.hpp"

namespace farvox::client {

// The first block in view, through grass and flowers. If there is none, or with `in_air`, the cell at `air_distance`.
ToolCursor find_cursor(const BlockSource& world, const Ray& gaze, bool in_air, int air_distance);

// The ground that is now above or below the point where the gaze meets the height `level`. A stroke that heaps up a
// hill aims so, or the hill would catch the gaze and grow towards the player. `last` is where the stroke was before.
ToolCursor find_cursor_on_level(const BlockSource& world, const Ray& gaze, int level, const ToolCursor& last);

// The commonest whole block in the rim of the top layer, which gables go on with. Air if there is none.
StateId wall_block_of(const BlockSource& world, const Cuboid& house);

// The mix of the options, or else the block in hand, each as a hand would place it on open ground with that `gaze`,
// after `turn` presses of the key that turns it. Empty if there is neither.
Mix mix_in_use(const ToolOptions& options, StateId held, Gaze gaze, int turn, const ItemBook& items,
               const BlockRegistry& blocks);

} // namespace farvox::client
