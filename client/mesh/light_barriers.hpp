// The steps between open cells that light cannot take, because slabs or stairs close the side between them.
#pragma once

#include "client/mesh/light_planes.hpp"

#include <algorithm>

namespace farvox::client {

// In the region's coordinates. Most regions have none, and then cost nothing here.
class LightBarriers {
public:
    // By axis: the cells that are cut off from the cell before them.
    using Slice = std::array<RegionSlice, 3>;

    // Removes all, and makes room for those on the sides of cells in the `covered` slices.
    void clear(uint64_t covered = 0) {
        covered_slices_ = covered;
        for_each_bit(slices(), [&](int y) { std::ranges::fill(cells_[y], RegionSlice{}); });
    }

    // Cuts a cell off from the one before it along `axis`. It takes the condition itself, which among furniture no
    // branch predictor can guess.
    void add_if(bool is_closed, int axis, Offset cell) {
        cells_[cell.y][axis][cell.z] |= uint64_t{is_closed} << cell.x;
    }

    // Bit y: slice y may have some.
    uint64_t slices() const { return covered_slices_ | covered_slices_ << 1U; }
    const Slice& at(int y) const { return has_bit(slices(), y) ? cells_[y] : none; }

    // Only these may have some along X or Z.
    uint64_t covered_slices() const { return covered_slices_; }

private:
    alignas(64) static constexpr Slice none{};

    uint64_t covered_slices_ = 0;
    alignas(64) std::array<Slice, region_size> cells_{}; // set only in slices()
};

// The same for each cell of the padded chunk, for the corners of faces.
class ClosedSides {
public:
    void load(const LightBarriers& barriers, SliceRange slices);

    bool empty() const { return !has_any_; }

    // By padded_index(). Valid in the slices that were loaded, unless it is empty().
    FaceMask operator[](size_t cell) const { return sides_[cell]; }

private:
    bool has_any_ = false;
    std::array<FaceMask, padded_volume> sides_{};
};

} // namespace farvox::client
