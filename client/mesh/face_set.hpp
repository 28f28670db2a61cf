// The visible faces of one direction, as bit masks, and their merging into rectangles.
#pragma once

#include "client/mesh/cell_list.hpp"
#include "client/mesh/face_style.hpp"
#include "client/mesh/padded_chunk.hpp"

namespace farvox::client {

// Rectangles of faces, with their parts where a Quad has them.
struct FaceRectangles {
    std::span<const uint32_t> cells; // the lowest one's LocalPos::index(), and the occlusion
    std::span<const uint32_t> sizes; // of the first so many; the others are one face each
};

// Large, and meant to be reused: find, then merge.
class FaceSet {
public:
    // `visible(y, z)` gives the faces of a RowGroup. It is asked about the slices whose bits are set.
    template <typename Visible>
    void find(RowBits slices, Visible visible) {
        std::array<RowGroup, chunk_size / rows_per_group> all{};
        RowBits found = 0;
        for_each_bit(slices, [&](int y) {
            RowGroup some{};
            for (int z = 0; z < chunk_size; z += rows_per_group) {
                const RowGroup faces = visible(y, z);
                faces_.set_group(y, z, faces);
                all[z / rows_per_group] |= faces;
                some |= faces;
            }
            found |= RowBits{union_of(some) != 0} << y;
        });

        RowGroup xs{};
        RowGroup zs{};
        for (int z = 0; z < chunk_size; z += rows_per_group) {
            xs |= all[z / rows_per_group];
            zs |= busy_lanes(all[z / rows_per_group], z);
        }
        slices_ = found;
        extent_ = {union_of(xs), found, union_of(zs)};
    }

    bool empty() const { return slices_ == 0; }

    // For each axis, a bit for each coordinate at which there is a face.
    const std::array<RowBits, 3>& extent() const { return extent_; }

    // The rectangles are valid until the next call.
    FaceRectangles merge(Face face, PaddedChunk& chunk, const FaceStyle& style);

private:
    void clear_slices_beside();
    template <int Axis, int Along>
    void mark_joins(int step, PaddedChunk& chunk, const FaceStyle& style, BitGrid& joins);
    void part_by_tint(int along, const PaddedChunk& chunk, const FaceStyle& style, BitGrid& joins);
    template <int Axis>
    void mark_stacked_runs();
    template <int Axis>
    void mark_anchors();
    template <int Axis>
    void measure(std::span<uint32_t> anchors);
    template <int Axis>
    FaceRectangles merge_along(Face face, PaddedChunk& chunk, const FaceStyle& style);

    // The grids hold these slices, and zeros in the slices next to them.
    RowBits slices_ = 0;
    std::array<RowBits, 3> extent_{};

    BitGrid faces_;
    BitGrid runs_;    // the faces that look the same as a face just before them along the axis of runs
    BitGrid stacked_; // the same along the axis of stacks; then only the last faces of runs that equal the run before

    BitGrid to_list_;
    CellList cells_{};
    std::array<uint32_t, chunk_volume / 2> sizes_{};
};

} // namespace farvox::client
