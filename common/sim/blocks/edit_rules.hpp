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

    bool operator==(const BlockEdit&) const = default;
};

// Whether `there` is the other part of `part`. One that is turned or toggled differently counts too.
bool is_other_part(const BlockState& part, const BlockState& there);

// Where the other part of the block at `pos` is, if it has one and that is there.
std::optional<BlockPos> find_other_part(const BlockSource& world, BlockPos pos);

// `pos`, unless that is the second part of a block whose main part is there.
BlockPos main_cell_of(const BlockSource& world, BlockPos pos);

// The blocks that change when a player sets one. A block of two cells comes and goes whole, with its main part at
// `pos`. Water stays in a cell that can hold it, and two halves merge. with_mends() adds the joins and corners.
std::vector<BlockEdit> edits_for(const BlockSource& world, BlockPos pos, StateId state);

// Whether each cell of those edits is loaded and has room for what goes there.
Outcome check_room(const BlockSource& world, BlockPos pos, StateId state);

// How many of its item it takes to place `state` at `pos`.
int items_to_place(const BlockSource& world, BlockPos pos, StateId state);

// The blocks that change when the one at `pos` is used; none unless it toggles.
std::vector<BlockEdit> toggle_edits(const BlockSource& world, BlockPos pos);

// Whether `holder` is a support for `block`, on that `side` of it.
bool holds_up(const BlockState& holder, const BlockState& block, Face side);

// Whether `state` at `pos` needs no support, or has one.
bool is_supported(const BlockSource& world, BlockPos pos, StateId state);

// `state` air digs. Checks the reach first, and the editor's own body last.
Outcome check_edit(const BlockSource& world, const Body& body, BlockPos pos, StateId state);

// Whether `state` at `pos` would be inside a body whose feet are at `feet`.
bool would_trap(const BlockState& state, BlockPos pos, const glm::dvec3& feet);

} // namespace farvox
