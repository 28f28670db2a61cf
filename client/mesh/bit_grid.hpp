// The layouts that the mesher works in: a chunk with one cell of its neighbours all round, as cells and as bits.
#pragma once

#include "common/voxel/block_state.hpp"
#include "common/voxel/row_bits.hpp"

#include <array>

namespace farvox::client {

constexpr int padded_size = chunk_size + 2;
constexpr int padded_area = padded_size * padded_size;
constexpr int padded_volume = padded_area * padded_size;

// Each coordinate is from -1 to 32.
constexpr int padded_index(int x, int y, int z) {
    return (y + 1) * padded_area + (z + 1) * padded_size + x + 1;
}

struct Offset {
    int x = 0;
    int y = 0;
    int z = 0;

    static constexpr Offset along(int axis, int steps = 1) {
        return {axis == 0 ? steps : 0, axis == 1 ? steps : 0, axis == 2 ? steps : 0};
    }

    static constexpr Offset towards(Face face) { return {step_of(face, 0), step_of(face, 1), step_of(face, 2)}; }

    constexpr Offset operator+(Offset other) const { return {x + other.x, y + other.y, z + other.z}; }
};

// Rows of bits, by y from -1 to 32 and by z. A loop may read a vector of rows, or a few slices, past them.
template <typename Row, int SliceStride>
class Grid {
public:
    static constexpr ptrdiff_t slice_stride = SliceStride;

    static constexpr int spare_slices = 3;

    Row& row(int y, int z) { return rows_[index(y, z)]; }
    const Row& row(int y, int z) const { return rows_[index(y, z)]; }

private:
    static constexpr ptrdiff_t lead = 16; // keeps each slice aligned

    static constexpr ptrdiff_t index(ptrdiff_t y, ptrdiff_t z) {
        return (y + 1 + spare_slices) * slice_stride + lead + z;
    }

    alignas(64) std::array<Row, (padded_size + 2 * spare_slices) * slice_stride + 2 * lead> rows_{};
};

// The chunk's own rows along X, one after another: a cell's LocalPos::index() counts bits from row(0, 0).
using ChunkBits = Grid<RowBits, chunk_size>;

// A slice of these has the rows from z = -8 to 39, which is whole vectors. Those past the padding mean nothing.
constexpr int first_padded_z = -8;
constexpr int end_padded_z = chunk_size - first_padded_z;
using BitGrid = Grid<RowBits, end_padded_z - first_padded_z>;     // bit x
using PaddedBits = Grid<uint64_t, end_padded_z - first_padded_z>; // bit x + 1, which takes in the padding

// Bit y + 1: slice y of the padded chunk.
using PaddedSlices = uint64_t;

// Some of the chunk's slices, and those next to them.
constexpr PaddedSlices with_neighbours(RowBits slices) {
    return PaddedSlices{slices} | PaddedSlices{slices} << 1U | PaddedSlices{slices} << 2U;
}

// A set of cells of the padded chunk, less its four upright edges.
struct CellMask {
    BitGrid rows;

    // The cells at x = -1 and at x = 32: by y + 1, bit z.
    std::array<RowBits, padded_size> west{};
    std::array<RowBits, padded_size> east{};

    // Those that have some cell of the chunk in the set, and if that is of opaque cells, those that have all,
    // and their sides too.
    PaddedSlices occupied_slices = 0;
    PaddedSlices full_slices = 0;

    RowBits row(int y, int z) const { return rows.row(y, z); }

    // The sides of a cell on which the next cell is in the set.
    FaceMask sides_of(LocalPos cell) const {
        const auto [x, y, z] = cell;
        const uint64_t line =
            (west[y + 1] >> z & 1U) | uint64_t{row(y, z)} << 1U | uint64_t{east[y + 1] >> z} << (chunk_size + 1);
        const auto at = [&cell](uint64_t bits) { return bits >> cell.x & 1U; };
        return static_cast<FaceMask>(at(line) | at(line >> 2U) << 1U | at(row(y - 1, z)) << 2U |
                                     at(row(y + 1, z)) << 3U | at(row(y, z - 1)) << 4U | at(row(y, z + 1)) << 5U);
    }

    // Bit y: slice y of the chunk has some cell in the set.
    RowBits slices() const { return static_cast<RowBits>(occupied_slices >> 1U); }

    // Bit y: no cell of slice y has a neighbour outside the set.
    RowBits sealed_slices() const { return static_cast<RowBits>(full_slices & full_slices >> 1U & full_slices >> 2U); }
};

} // namespace farvox::client
