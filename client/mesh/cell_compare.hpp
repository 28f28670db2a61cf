// Turns slices of padded cells into bit masks, with the widest vectors that the processor has.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "client/mesh/mesh_tables.hpp"

namespace farvox {

// Fills slice y of `mask` with the cells whose code is at least `first`, which is not 0.
void mark_at_least(const CellCode* cells, CellCode first, int y, CellMask& mask);

// Fills slice y of `grid` with the cells that equal the one `step` places further in the padded array.
void mark_equal(const CellCode* cells, int step, int y, BitGrid& grid);

} // namespace farvox
