#include "client/mesh/occluders.hpp"

#include "client/mesh/vectorised.hpp"

namespace farvox::client {
namespace {

RowGroup all_equal(RowGroup a, RowGroup b, RowGroup c, RowGroup d) {
    return ~((a ^ b) | (b ^ c) | (c ^ d));
}

} // namespace

// The first face of a line continues none, so what is found for it does not matter.
void Occluders::load_group_at(const CellMask& cells, int y, int z) {
    const RowGroup west = cells.group(y, z, {-1, 0, 0});
    const RowGroup east = cells.group(y, z, {1, 0, 0});
    steady_[0].shifted[1].set_group(y, z, all_equal(west << 1U, west, cells.group(y, z), east));

    const bool is_padding = z < 0 || z >= chunk_size;
    for (int shift = 0; shift < 3; ++shift) {
        const auto at = [&](int dy, int dz) { return cells.shifted[shift].group(y + dy, z + dz); };
        const RowGroup along_y = all_equal(at(-2, 0), at(-1, 0), at(0, 0), at(1, 0));
        if (!is_padding) {
            steady_[2].shifted[shift].set_group(y, z, all_equal(at(0, -2), at(0, -1), at(0, 0), at(0, 1)));
        }
        steady_[1].shifted[shift].set_group(y, z, along_y);
    }
}

void Occluders::load(const CellMask& cells, RowBits slices) {
    cells_ = &cells;
    const uint64_t own = slices;
    const uint64_t padded = own | own << 1U | own << 2U;
    vectorised([&] {
        // The group after a slice is also the group before the next, and holds the padding of both.
        for_each_bit(padded & ~(padded << 1U), [&](int place) { load_group_at(cells, place - 1, -rows_per_group); });
        for_each_bit(padded, [&](int place) {
#pragma GCC unroll 5
            for (int z = 0; z < BitGrid::slice_stride; z += rows_per_group) {
                load_group_at(cells, place - 1, z);
            }
        });
    });
}

} // namespace farvox::client
