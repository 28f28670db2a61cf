// The visible faces of one direction, as bit masks, and their greedy merging into quads.
#pragma once

#include "client/mesh/light_field.hpp"
#include "client/mesh/padded_chunk.hpp"

namespace farvox {

// What the faces of one set look like. Only faces that look the same merge.
struct FaceStyle {
    const MeshTables* tables = nullptr;
    const CellMask* occluders = nullptr; // null for no ambient occlusion
    const LightField* light = nullptr;   // null for full sky light
    const TintMap* tints = nullptr;      // null for the first biome's colours
    bool smooth_light = false;
    bool one_state = false; // all the faces are known to be of one state
    bool merges = true;
};

// Large, and meant to be reused: find, then merge.
class FaceSet {
public:
    // `visible(y, z)` gives the faces of a RowGroup. It is asked about the slices whose bits are set.
    template <typename Visible>
    void find(RowBits slices, Visible visible) {
        constexpr RowGroup lane_bits{1, 2, 4, 8, 16, 32, 64, 128};
        RowGroup all_cells{};
        slices_ = 0;
        for_each_bit(slices, [&](int y) {
            RowGroup busy{};
            for (int z = 0; z < chunk_size; z += rows_per_group) {
                const RowGroup faces = visible(y, z);
                faces_.set_group(y, z, faces);
                busy |= __builtin_convertvector(faces != 0, RowGroup) & (lane_bits << z);
                all_cells |= faces;
            }
            rows_[y] = union_of(busy);
            slices_ |= RowBits{rows_[y] != 0} << y;
        });
        xs_ = union_of(all_cells);
    }

    bool empty() const { return slices_ == 0; }

    // For each axis, a bit for each coordinate at which there is a face.
    std::array<RowBits, 3> extent() const;

    // Empties the set. The quads are valid until the next call.
    std::span<const Quad> merge(Face face, PaddedChunk& chunk, const FaceStyle& style);

private:
    static RowBits union_of(RowGroup rows) {
        rows |= __builtin_shufflevector(rows, rows, 4, 5, 6, 7, 0, 1, 2, 3);
        rows |= __builtin_shufflevector(rows, rows, 2, 3, 0, 1, 6, 7, 4, 5);
        rows |= __builtin_shufflevector(rows, rows, 1, 0, 3, 2, 5, 4, 7, 6);
        return rows[0];
    }

    struct Size {
        int width = 1;
        int height = 1;
    };

    template <int Axis>
    void mark_even_occlusion(const CellMask& occluders, Offset front);
    template <int Axis>
    void mark_joins(Offset front, PaddedChunk& chunk, const FaceStyle& style);
    template <int Axis>
    void part_by_light_and_tint(Offset front, const PaddedChunk& chunk, const FaceStyle& style);
    template <int Axis>
    Size take_rectangle(LocalPos cell, RowBits& row);
    template <int Axis>
    size_t merge_along(Face face, PaddedChunk& chunk, const FaceStyle& style);

    BitGrid faces_;                          // all zero between uses
    std::array<RowBits, chunk_size> rows_{}; // by y: a bit for each z that has faces
    RowBits slices_ = 0;
    RowBits xs_ = 0;

    // Each is a pair: along u, and along v.
    std::array<BitGrid, 2> even_;  // the occlusion does not change across the face in that direction
    std::array<BitGrid, 2> joins_; // the face looks the same as the one before it

    std::array<uint64_t, padded_volume> lights_{}; // of the cells that have faces
    std::array<Quad, chunk_volume> quads_{};
};

} // namespace farvox
