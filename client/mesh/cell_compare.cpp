#include "client/mesh/cell_compare.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/mesh/cell_compare.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farvox::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using CellTag = hn::CappedTag<CellCode, chunk_size>;

template <typename Mask>
HWY_INLINE RowBits bits_of(Mask mask) {
    std::array<uint8_t, sizeof(uint64_t)> bytes{};
    hn::StoreMaskBits(CellTag(), mask, bytes.data());
    return slab::load<RowBits>(bytes.data(), 0);
}

void mark_at_least(const CellCode* cells, CellCode first, int y, CellMask& mask) {
    const CellTag tag;
    const auto below = hn::Set(tag, static_cast<CellCode>(first - 1));
    RowBits some = 0;
    RowBits all = whole_row;
    for (int z = -1; z <= chunk_size; ++z) {
        const CellCode* row = cells + padded_index(0, y, z);
        RowBits bits = 0;
        for (size_t x = 0; x < chunk_size; x += hn::Lanes(tag)) {
            bits |= bits_of(hn::Gt(hn::LoadU(tag, row + x), below)) << x;
        }

        const RowBits west = bits << 1U | RowBits{row[-1] >= first};
        const RowBits east = bits >> 1U | RowBits{row[chunk_size] >= first} << (chunk_size - 1);
        mask.shifted[0].row(y, z) = west;
        mask.shifted[1].row(y, z) = bits;
        mask.shifted[2].row(y, z) = east;
        some |= bits;
        all &= west & east;
    }
    mask.occupied_slices |= uint64_t{some != 0} << (y + 1);
    mask.full_slices |= uint64_t{all == whole_row} << (y + 1);
}

void mark_equal(const CellCode* cells, int step, int y, BitGrid& grid) {
    const CellTag tag;
    for (int z = 0; z < chunk_size; ++z) {
        const CellCode* row = cells + padded_index(0, y, z);
        RowBits bits = 0;
        for (size_t x = 0; x < chunk_size; x += hn::Lanes(tag)) {
            bits |= bits_of(hn::Eq(hn::LoadU(tag, row + x), hn::LoadU(tag, row + x + step))) << x;
        }
        grid.row(y, z) = bits;
    }
}

} // namespace farvox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farvox {

HWY_EXPORT(mark_at_least);
HWY_EXPORT(mark_equal);

void mark_at_least(const CellCode* cells, CellCode first, int y, CellMask& mask) {
    HWY_DYNAMIC_DISPATCH(mark_at_least)(cells, first, y, mask);
}

void mark_equal(const CellCode* cells, int step, int y, BitGrid& grid) {
    HWY_DYNAMIC_DISPATCH(mark_equal)(cells, step, y, grid);
}

} // namespace farvox
#endif
