// Where a source ends, the sea's bed rises to meet its ground.
//
// Without that, each cave and valley below the sea's level would end in a wall of water. The shore lies wholly outside
// the source and under the surface, so it changes none of the source's blocks.
#pragma once

#include "server/importing/column_assembler.hpp"

namespace farvox::server::importing {

// For each cell of a column that the source has at the sea's level, the blocks of water over its ground.
using WaterDepths = std::array<std::optional<uint8_t>, chunk_area>;

WaterDepths water_depths(const AssembledColumn& assembled, const BlockRegistry& blocks);

// `around` is of three by three columns, by z and then x. Gives the edits to chunk -1 of the middle one, `column`.
std::vector<CellEdit> shore_edits(const std::array<const WaterDepths*, 9>& around, const Column& column, StateId water,
                                  StateId bed);

} // namespace farvox::server::importing
