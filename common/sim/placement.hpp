// Where a click puts a block, and which way the block is turned.
#pragma once

#include "common/sim/angles.hpp"
#include "common/sim/raycast.hpp"

namespace farvox {

struct Placement {
    BlockPos pos;
    StateId state = air;
};

// `block` is a default state, whose placed_properties say how it is turned.
Placement place_against(const RayHit& hit, StateId block, Gaze gaze, const BlockRegistry& blocks);

} // namespace farvox
