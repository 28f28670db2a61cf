#include "client/mesh/light_barriers.hpp"

namespace farvox::client {

void ClosedSides::load(const LightBarriers& barriers, SliceRange slices) {
    has_any_ = false;
    if (barriers.slices() == 0) {
        return;
    }
    std::fill_n(&sides_[padded_index(-1, slices.first, -1)], (slices.last - slices.first + 1) * padded_area, 0);

    constexpr uint64_t padded_row = (uint64_t{1} << padded_size) - 1;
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
            for (const Face side : all_faces) {
                for_each_bit(by_side[static_cast<size_t>(side)] >> (region_margin - 1) & padded_row, [&](int x) {
                    sides_[padded_index(x - 1, y, z)] |= face_bit(side);
                    has_any_ = true;
                });
            }
        }
    }
}

} // namespace farvox::client
