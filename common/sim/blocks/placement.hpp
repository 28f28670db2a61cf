// Which cells a click fills, and which way the block is turned.
#pragma once

#include "common/sim/angles.hpp"
#include "common/sim/blocks/edit_rules.hpp"
#include "common/sim/raycast.hpp"

namespace farvox {

struct Placement {
    // What to ask the server for.
    BlockPos pos;
    StateId state = air;

    // Every cell that changes, as it will be: first the block's own, then the neighbours that join it. None if there is
    // no room, or nothing for the block to stand or hang on.
    std::vector<BlockEdit> edits;
    size_t placed = 0; // how many of them are the block's own
};

// `block` is a default state, whose placed_properties say how it is turned. Each `turn`, from 0 up, moves on to the
// next way in which it can stand there. Reach and bodies are left to check_edit().
Placement plan_placement(const BlockSource& world, const RayHit& hit, StateId block, Gaze gaze, int turn = 0);

} // namespace farvox
