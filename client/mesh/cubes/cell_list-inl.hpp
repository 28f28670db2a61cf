// Turns a set of cells from bit masks into a list.
#if defined(FARVOX_CELL_LIST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_CELL_LIST_INL
#undef FARVOX_CELL_LIST_INL
#else
#define FARVOX_CELL_LIST_INL
#endif

#include "client/mesh/bit_grid.hpp"
#include "common/voxel/vector_ops-inl.hpp"

#include <span>

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

using namespace farvox::HWY_NAMESPACE;

// Each is a LocalPos::index().
using CellIndices = std::span<const uint16_t>;

// Large, and meant to be reused.
class CellList {
public:
    // The cells in those slices whose bits are set, in order. They are valid until the next call.
    HWY_NOINLINE CellIndices of(const ChunkBits& set, RowBits slices) {
        uint16_t* rows_end = busy_rows_.data();
        for (const int y : SetBits(slices)) {
            const auto busy = static_cast<RowBits>(non_zero<chunk_size>(rows, &set.row(y, 0)));
            rows_end = list_bits(busy, y * chunk_size, rows_end);
        }

        const RowBits* all_rows = &set.row(0, 0);
        uint16_t* end = cells_.data();
        for (const unsigned row : std::span(busy_rows_.data(), rows_end)) {
            end = list_bits(all_rows[row], row * chunk_size, end);
        }
        return {cells_.data(), end};
    }

private:
    List<chunk_area> busy_rows_{};
    List<chunk_volume> cells_{};
};

// Cells of one slice, a lane each. The lanes past them hold other cells, as though those were in this slice.
struct CellLanes {
    int y;
    Rows x;
    Rows z;
};

// Calls `visit(n, lanes)` with the cells from n on, until all have been among the first lanes. What is known of a slice
// is 32 rows, so look_up() gets it for all lanes at once. The cells are in order, and in a List.
template <typename Visit>
HWY_INLINE void for_each_vector(CellIndices cells, Visit visit) {
    const Rows coordinate = hn::Set(rows, chunk_size - 1);
    for (size_t n = 0; n < cells.size();) {
        const RowBits y = cells[n] / chunk_area;
        const Rows indices = hn::PromoteTo(rows, hn::LoadU(hn::Rebind<uint16_t, decltype(rows)>(), &cells[n]));
        visit(n,
              CellLanes{static_cast<int>(y), indices & coordinate, hn::ShiftRight<chunk_shift>(indices) & coordinate});
        n += std::countr_one(bits_of(rows, hn::Eq(hn::ShiftRight<2 * chunk_shift>(indices), hn::Set(rows, y))));
    }
}

// Sets the rows of some slices to `rows_at(y, z)`, a vector at a time. Gives those of the slices that are not empty.
template <typename RowsAt>
HWY_INLINE RowBits assign(ChunkBits& set, RowBits slices, RowsAt rows_at) {
    RowBits found = 0;
    for (const int y : SetBits(slices)) {
        Rows some = hn::Zero(rows);
        for (int z = 0; z < chunk_size; z += row_lanes) {
            const Rows cells = rows_at(y, z);
            hn::Store(cells, rows, &set.row(y, z));
            some = some | cells;
        }
        found |= RowBits{!hn::AllTrue(rows, hn::Eq(some, hn::Zero(rows)))} << y;
    }
    return found;
}

// A vector of rows from z on.
template <int Stride>
HWY_INLINE Rows load(const Grid<RowBits, Stride>& grid, int y, int z) {
    return hn::LoadU(rows, &grid.row(y, z));
}

HWY_INLINE LongRows load(const PaddedBits& grid, int y, int z) {
    return hn::LoadU(long_rows, &grid.row(y, z));
}

HWY_INLINE Rows load(const CellMask& mask, int y, int z) {
    return load(mask.rows, y, z);
}

// For each cell of some rows, the cell before it or the one after it. Bit n of `ends` lies past that end of row n.
HWY_INLINE Rows cells_before(Rows cells, RowBits ends) {
    return hn::ShiftLeft<1>(cells) | hn::IfThenElseZero(mask_of(rows, ends), hn::Set(rows, 1));
}

HWY_INLINE Rows cells_after(Rows cells, RowBits ends) {
    return hn::ShiftRight<1>(cells) | hn::IfThenElseZero(mask_of(rows, ends), hn::Set(rows, 1U << (chunk_size - 1)));
}

// The cells of a vector of rows whose neighbours on one side are in a mask.
HWY_INLINE Rows load_beside(const CellMask& mask, int y, int z, Offset side) {
    const Rows cells = load(mask, y + side.y, z + side.z);
    return side.x < 0   ? cells_before(cells, mask.west[y + 1] >> z)
           : side.x > 0 ? cells_after(cells, mask.east[y + 1] >> z)
                        : cells;
}

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
