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

    void clear() { slices_ = 0; }

    // Cuts a cell off from the one before it along `axis`. One just past the region's end is passed over.
    // It takes the condition itself, which among furniture no branch predictor can guess.
    void add_if(bool is_closed, int axis, Offset cell) {
        if (std::max({cell.x, cell.y, cell.z}) == region_size) {
            return;
        }
        if (!has_bit(slices_, cell.y)) {
            cells_[cell.y] = {};
            slices_ |= uint64_t{1} << cell.y;
        }
        cells_[cell.y][axis][cell.z] |= uint64_t{is_closed} << cell.x;
    }

    // Bit y: slice y may have some.
    uint64_t slices() const { return slices_; }
    const Slice& at(int y) const { return has_bit(slices_, y) ? cells_[y] : none; }

private:
    alignas(64) static constexpr Slice none{};

    uint64_t slices_ = 0; // the others are not set
    alignas(64) std::array<Slice, region_size> cells_{};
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
