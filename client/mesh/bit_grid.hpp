// The layouts that the mesher works in: a chunk with one cell of its neighbours all round, as cells and as bits.
#pragma once

#include "common/voxel/row_bits.hpp"

#include <cstring>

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

// Eight rows that are neighbours in Z. One operation on it handles 256 cells.
constexpr int rows_per_group = 8;
using RowGroup [[gnu::vector_size(rows_per_group * sizeof(RowBits))]] = RowBits;

// Unlike a copy of bytes, a store of this type tells the compiler that only rows change.
using UnalignedRowGroup [[gnu::vector_size(sizeof(RowGroup)), gnu::aligned(alignof(RowBits))]] = RowBits;

inline RowGroup load_group(const RowBits* rows) {
    return *reinterpret_cast<const UnalignedRowGroup*>(rows);
}

inline void store_group(RowGroup group, RowBits* rows) {
    *reinterpret_cast<UnalignedRowGroup*>(rows) = group;
}

constexpr RowGroup lane_bits{1, 2, 4, 8, 16, 32, 64, 128};

// For the group that starts at z: all ones in the rows whose bits are set in `zs`.
inline RowGroup lanes_with(RowBits zs, int z) {
    return __builtin_convertvector((zs & (lane_bits << z)) == (lane_bits << z), RowGroup);
}

// The other way round: each row that is not empty becomes the bit of its z.
inline RowGroup busy_lanes(RowGroup rows, int z) {
    return ~__builtin_convertvector(rows == 0, RowGroup) & (lane_bits << z);
}

inline RowBits union_of(RowGroup rows) {
    auto half = __builtin_shufflevector(rows, rows, 0, 1, 2, 3) | __builtin_shufflevector(rows, rows, 4, 5, 6, 7);
    half |= __builtin_shufflevector(half, half, 2, 3, 0, 1);
    half |= __builtin_shufflevector(half, half, 1, 0, 3, 2);
    return half[0];
}

// Calls `visit(y, z)` for each group of the slices whose bits are set.
template <typename Visit>
void for_each_group(RowBits slices, Visit visit) {
    for_each_bit(slices, [&](int y) {
        for (int z = 0; z < chunk_size; z += rows_per_group) {
            visit(y, z);
        }
    });
}

// A bit for each cell: rows along X, for y and z from -1 to 32.
class BitGrid {
public:
    static constexpr int slice_stride = chunk_size + rows_per_group; // keeps each slice aligned

    // This many rows may be read past the chunk in Y or Z, for loops that look ahead.
    static constexpr int spare_rows = 4;

    RowBits& row(int y, int z) { return rows_[index(y, z)]; }
    const RowBits& row(int y, int z) const { return rows_[index(y, z)]; }

    // These two take a LocalPos::index(). The offset is from row(0, 0).
    static constexpr size_t offset_of_cell(size_t cell) {
        return cell / chunk_size + (slice_stride - chunk_size) * (cell / chunk_area);
    }
    RowBits& row_of_cell(size_t cell) { return rows_[index(0, 0) + offset_of_cell(cell)]; }

    RowGroup group(int y, int z) const { return load_group(&row(y, z)); }
    void set_group(int y, int z, RowGroup rows) { store_group(rows, &row(y, z)); }

private:
    static constexpr ptrdiff_t index(ptrdiff_t y, ptrdiff_t z) {
        return (y + spare_rows) * slice_stride + rows_per_group + z;
    }

    alignas(64) std::array<RowBits, (chunk_size + 2 * spare_rows + 1) * slice_stride> rows_{};
};

// A set of cells of the padded chunk. It is kept three times, shifted by -1, 0 and 1 in X, so that the neighbours of
// a row's cells in any direction are a plain load.
struct CellMask {
    std::array<BitGrid, 3> shifted;

    // Bit y + 1: slice y has some cell in the set, or has them all, its padding included.
    uint64_t occupied_slices = 0;
    uint64_t full_slices = 0;

    RowBits row(int y, int z, Offset by = {}) const { return shifted[by.x + 1].row(y + by.y, z + by.z); }
    RowGroup group(int y, int z, Offset by = {}) const { return shifted[by.x + 1].group(y + by.y, z + by.z); }
    bool has(LocalPos cell, Offset by = {}) const { return ((row(cell.y, cell.z, by) >> cell.x) & 1U) != 0; }

    // Bit y: slice y of the chunk has some cell in the set.
    RowBits slices() const { return static_cast<RowBits>(occupied_slices >> 1U); }

    // Bit y: no cell of slice y has a neighbour outside the set.
    RowBits sealed_slices() const { return static_cast<RowBits>(full_slices & full_slices >> 1U & full_slices >> 2U); }
};

} // namespace farvox::client
