#include "client/mesh/occluders.hpp"

#include <algorithm>

namespace farvox {
namespace {

RowGroup all_equal(RowGroup a, RowGroup b, RowGroup c, RowGroup d) {
    return ~((a ^ b) | (b ^ c) | (c ^ d));
}

} // namespace

// The first face of a line continues none, so what is found for it does not matter.
void Occluders::load_slice(const CellMask& cells, int y) {
    // The padding in Z is covered by groups that overlap their neighbours.
    for (int group = 0; group < 5; ++group) {
        const int z = std::min(group * rows_per_group - 1, padded_size - 1 - rows_per_group);
        const RowGroup west = cells.group(y, z, {-1, 0, 0});
        steady_[0].shifted[1].set_group(y, z,
                                        all_equal(west << 1U, west, cells.group(y, z), cells.group(y, z, {1, 0, 0})));

        for (int shift = 0; shift < 3 && y > 0 && y < chunk_size; ++shift) {
            const auto at = [&](int dy) { return cells.shifted[shift].group(y + dy, z); };
            steady_[1].shifted[shift].set_group(y, z, all_equal(at(-2), at(-1), at(0), at(1)));
        }
    }

    for (int z = 0; z < chunk_size; z += rows_per_group) {
        for (int shift = 0; shift < 3; ++shift) {
            const auto at = [&](int dz) { return cells.shifted[shift].group(y, z + dz); };
            steady_[2].shifted[shift].set_group(y, z, all_equal(at(-2), at(-1), at(0), at(1)));
        }
    }

    const RowBits* __restrict west = &cells.shifted[0].row(y, -1);
    const RowBits* __restrict east = &cells.shifted[2].row(y, -1);
    uint64_t* __restrict rows = &rows_[(y + 1) * padded_size];
    for (int n = 0; n < padded_size; ++n) {
        rows[n] = west[n] | uint64_t{east[n]} << 2U;
    }
}

FARVOX_VECTORISED void Occluders::load(const CellMask& cells, RowBits slices) {
    const uint64_t own = slices;
    for_each_bit(own | own << 1U | own << 2U, [&](int padded_y) { load_slice(cells, padded_y - 1); });
}

} // namespace farvox
