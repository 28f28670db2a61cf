// The visible faces of one direction, as bit masks, and their greedy merging into quads.
#pragma once

#include "client/mesh/light_field.hpp"
#include "client/mesh/occluders.hpp"
#include "client/mesh/padded_chunk.hpp"

namespace farvox {

// What the faces of one set look like. Only faces that look the same merge.
struct FaceStyle {
    const MeshTables* tables = nullptr;
    const Occluders* occluders = nullptr; // null for no ambient occlusion
    const LightField* light = nullptr;    // null for full sky light
    const TintMap* tints = nullptr;       // null for the first biome's colours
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
        RowGroup xs{};
        RowGroup zs{};
        RowBits found = 0;
        for_each_bit(slices, [&](int y) {
            RowGroup some{};
            for (int z = 0; z < chunk_size; z += rows_per_group) {
                const RowGroup faces = visible(y, z);
                faces_.set_group(y, z, faces);
                zs |= busy_lanes(faces, z);
                some |= faces;
            }
            xs |= some;
            found |= RowBits{union_of(some) != 0} << y;
        });
        slices_ = found;
        extent_ = {union_of(xs), found, union_of(zs)};
    }

    bool empty() const { return slices_ == 0; }

    // For each axis, a bit for each coordinate at which there is a face.
    const std::array<RowBits, 3>& extent() const { return extent_; }

    // Empties the set. The quads are valid until the next call.
    std::span<const Quad> merge(Face face, PaddedChunk& chunk, const FaceStyle& style);

private:
    // A rectangle is its lowest cell's LocalPos::index(), with the size above it as in a Quad.
    using Rectangle = uint32_t;

    template <int Axis, int Direction>
    void mark_joins(Offset front, PaddedChunk& chunk, const FaceStyle& style);
    template <int Axis>
    void part_by_light_and_tint(Offset front, const PaddedChunk& chunk, const FaceStyle& style);
    template <int Axis>
    Rectangle* take_loners(int y, RowBits& other_rows, Rectangle* next);
    template <int Axis>
    Rectangle take_rectangle(LocalPos cell, RowBits& row);
    template <int Axis>
    size_t find_rectangles();
    template <int Axis>
    std::span<const Quad> merge_along(Face face, PaddedChunk& chunk, const FaceStyle& style);

    BitGrid faces_; // all zero between uses
    RowBits slices_ = 0;
    std::array<RowBits, 3> extent_{};

    // Along u, and along v: the faces that look the same as a face just before them.
    std::array<BitGrid, 2> joins_;

    std::array<uint64_t, chunk_volume> lights_{}; // of the cells that have faces
    std::array<Rectangle, chunk_volume + chunk_size> rectangles_{};
    std::array<Quad, chunk_volume> quads_{};
};

} // namespace farvox
