#include "client/mesh/light_barriers.hpp"

namespace farvox::client {

void ClosedSides::load(const LightBarriers& barriers, SliceRange slices) {
    has_any_ = false;
    if (barriers.slices() == 0) {
        return;
    }
    std::fill_n(&sides_[padded_index(-1, slices.first, -1)], (slices.last - slices.first + 1) * padded_area, 0);

    constexpr uint64_t padded_row = ((uint64_t{1} << padded_size) - 1) << (region_margin - 1);
    for (int y = slices.first; y <= slices.last; ++y) {
        if ((barriers.slices() >> (y + region_margin) & 0b11U) == 0) {
            continue;
        }
        const auto& [along_x, along_y, along_z] = barriers.at(y + region_margin);
        const RegionSlice& above = barriers.at(y + region_margin + 1)[1];
        for (int z = -1; z <= chunk_size; ++z) {
            const int row = z + region_margin;
            const std::array by_side{along_x[row], along_x[row] >> 1U, along_y[row],
                                     above[row],   along_z[row],       along_z[row + 1]};
            const uint64_t any = by_side[0] | by_side[1] | by_side[2] | by_side[3] | by_side[4] | by_side[5];
            for_each_bit(any & padded_row, [&](int x) {
                FaceMask closed = 0;
                for (size_t side = 0; side < by_side.size(); ++side) {
                    closed |= FaceMask{has_bit(by_side[side], x)} << side;
                }
                sides_[padded_index(x - region_margin, y, z)] = closed;
                has_any_ = true;
            });
        }
    }
}

} // namespace farvox::client
