// Fences that reach for their neighbours and stairs that make corners. Both are stored in the state, so whoever changes
// blocks mends the cells around them.
#pragma once

#include "common/sim/blocks/edit_rules.hpp"

#include <functional>

namespace farvox {

// What becomes of the corners of the changed cells themselves. A copy of a building keeps them as they were built.
enum class Corners : uint8_t { form, keep };

using CellTest = std::function<bool(BlockPos)>;

// What the cell should hold, now that those for which `is_changed` is true have changed. A cell that has not changed
// itself answers only to its changed neighbours, so straight stairs stay straight until another is set against them.
// The answer does not depend on the joins and corners of other cells, so they can be mended in any order.
StateId mended(const BlockSource& world, BlockPos pos, const CellTest& is_changed, Corners corners = Corners::form);

// The edits that mend the `changed` cells and those beside them, for a world in which they have changed already.
std::vector<BlockEdit> mend_joins(const BlockSource& world, std::span<const BlockPos> changed,
                                  Corners corners = Corners::form);

// A player's few `edits` as they will be once mended, followed by those that mend their neighbours, for a world that
// does not have them yet. A corner that was asked for by name is kept.
std::vector<BlockEdit> with_mends(const BlockSource& world, std::vector<BlockEdit> edits);

} // namespace farvox
