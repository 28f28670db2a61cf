// Turns a set of cells from bit masks into a list, and finds the ambient occlusion of their faces on the way.
#pragma once

#include "client/mesh/bit_grid.hpp"

namespace farvox::client {

// Room for every cell of a chunk, and for the rest of the last vector.
using CellList = std::array<uint32_t, chunk_volume + rows_per_group>;

// Takes the cells out of those slices of `cells` whose bits are set. Writes each one's LocalPos::index() from `out` on,
// in no particular order, and gives the end.
uint32_t* take_cells(BitGrid& cells, RowBits slices, uint32_t* out);

// The same, with the occlusion of one face of each cell where the second word of a Quad has it.
uint32_t* take_occluded_cells(BitGrid& cells, RowBits slices, Face face, const CellMask& occluders, uint32_t* out);

} // namespace farvox::client
