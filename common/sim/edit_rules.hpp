// Whether a player may change a block. The server decides by these rules, and the client predicts by them.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/body.hpp"
#include "common/sim/outcome.hpp"

#include <algorithm>

namespace farvox {

// Reach runs from the eye to the nearest point of the cell. It looks at no block, so a refusal reveals none.
Outcome check_reach(const Body& body, BlockPos pos);

struct BlockEdit {
    BlockPos pos;
    StateId state = air;
};

// Whether `there` is the other part of `part`. One that is turned or toggled differently counts too.
bool is_other_part(const BlockState& part, const BlockState& there);

// Where the other part of the block at `pos` is, if it has one and that is there.
std::optional<BlockPos> find_other_part(const BlockSource& world, BlockPos pos);

// `pos`, unless that is the second part of a block whose main part is there.
BlockPos main_cell_of(const BlockSource& world, BlockPos pos);

// The blocks that change when a player sets one. A block of two cells comes and goes whole, with its main part at
// `pos`.
std::vector<BlockEdit> edits_for(const BlockSource& world, BlockPos pos, StateId state);

// The blocks that change when the one at `pos` is used; none unless it toggles.
std::vector<BlockEdit> toggle_edits(const BlockSource& world, BlockPos pos);

// Whether a block with these BlockState::supports needs none, or `is_solid` says that a block beside `pos` gives one.
template <typename IsSolid>
bool is_supported(FaceMask supports, BlockPos pos, IsSolid is_solid) {
    const auto holds = [&](Face face) { return (supports & face_bit(face)) != 0 && is_solid(pos.beside(face)); };
    return supports == 0 || std::ranges::any_of(all_faces, holds);
}

// `state` air digs. Checks the reach first, and the editor's own body last.
Outcome check_edit(const BlockSource& world, const Body& body, BlockPos pos, StateId state);

// Whether `state` at `pos` would be inside a body whose feet are at `feet`.
bool would_trap(const BlockState& state, BlockPos pos, const glm::dvec3& feet);

} // namespace farvox
