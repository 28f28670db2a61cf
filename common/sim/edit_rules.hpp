// Whether a player may change a block. The server decides by these rules, and the client predicts by them.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/body.hpp"
#include "common/sim/outcome.hpp"

namespace farvox {

// Reach runs from the eye to the nearest point of the cell. It looks at no block, so a refusal reveals none.
Outcome check_reach(const Body& body, BlockPos pos);

struct BlockEdit {
    BlockPos pos;
    StateId state = air;
};

// The blocks that change when a player sets one: a door comes and goes with its other half.
std::vector<BlockEdit> edits_for(const BlockSource& world, BlockPos pos, StateId state);

// The blocks that change when the door at `pos` is used; none if there is no door.
std::vector<BlockEdit> swing_door(const BlockSource& world, BlockPos pos);

// `state` air digs. Checks the reach first, and the editor's own body last.
Outcome check_edit(const BlockSource& world, const Body& body, BlockPos pos, StateId state);

// Whether `state` at `pos` would be inside a body whose feet are at `feet`.
bool would_trap(const BlockState& state, BlockPos pos, const glm::dvec3& feet);

} // namespace farvox
