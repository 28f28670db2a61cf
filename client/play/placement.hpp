// Where a click puts a block, and which way the block is turned.
#pragma once

#include "common/sim/angles.hpp"
#include "common/sim/raycast.hpp"

namespace farvox::client {

// Whether `facing` names the side that is to be seen and used, as of a sign, ladder, door or chest.
inline bool has_a_front(const BlockState& block) {
    return block.holds_text || block.climbable || (block.use != Use::none && block.use != Use::bed);
}

struct Placement {
    BlockPos pos;
    StateId state = air;
};

// Stairs rise away from the player, a sign, ladder, door or chest faces them, a log points out of the face that was
// clicked, and a click high on a side or on an underside takes the top half.
Placement place_against(const RayHit& hit, StateId block, Gaze gaze, const BlockRegistry& blocks);

} // namespace farvox::client
