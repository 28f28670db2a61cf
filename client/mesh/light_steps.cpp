#include "client/mesh/light_steps.hpp"

#include "client/mesh/vectorised.hpp"

namespace farvox::client {
namespace {

using PlanesByAxis = std::array<LightPlanes::Plane, 3>;

void add_steps(const LightPlanes::Channel& here, const LightPlanes::Channel& below, PlanesByAxis& __restrict steps) {
    // Neither end's rows are in the padded chunk. Leaving out a few makes the rest whole vectors.
    for (int row = 2; row < LightPlanes::row_count - 2; ++row) {
        for (int bit = 0; bit < LightPlanes::bits_per_channel; ++bit) {
            const uint64_t cells = here[bit][row];
            steps[0][row] |= cells ^ cells << 1U;
            steps[1][row] |= cells ^ below[bit][row];
            steps[2][row] |= cells ^ here[bit][row - 1];
        }
    }
}

} // namespace

void LightSteps::load(const LightPlanes& planes, SliceRange slices) {
    vectorised([&] {
        for (int y = slices.first; y <= slices.last; ++y) {
            PlanesByAxis steps{};
            for (int channel = 0; channel < LightPlanes::channel_count; ++channel) {
                if (planes.is_lit(channel, y) || planes.is_lit(channel, y - 1)) {
                    add_steps(planes.at(channel, y), planes.at(channel, y - 1), steps);
                }
            }

            static_assert(LightPlanes::row_count <= BitGrid::slice_stride);
            for (int n = 0; n < 9; ++n) {
                const int dx = n % 3 - 1;
                RowBits* __restrict rows = &steps_[n / 3].shifted[dx + 1].row(y, LightPlanes::first_z);
                for (int row = 0; row < LightPlanes::row_count; ++row) {
                    rows[row] = static_cast<RowBits>(steps[n / 3][row] >> (region_margin + dx));
                }
            }
        }
    });
}

void LightSteps::add(const LightBarriers& barriers, SliceRange slices) {
    const auto beside_barrier = [&](int y, int z) {
        const auto& [along_x, along_y, along_z] = barriers.at(y + region_margin);
        const int row = z + region_margin;
        return along_x[row] | along_x[row] >> 1U | along_y[row] | barriers.at(y + region_margin + 1)[1][row] |
               along_z[row] | along_z[row + 1];
    };
    for (int y = slices.first; y <= slices.last; ++y) {
        if ((barriers.slices() >> (y + region_margin - 1) & 0b111U) == 0) {
            continue;
        }
        for (int z = -1; z <= chunk_size; ++z) {
            const uint64_t cells = beside_barrier(y, z);
            const std::array steps{cells | cells << 1U, cells | beside_barrier(y - 1, z),
                                   cells | beside_barrier(y, z - 1)};
            for (int n = 0; n < 9; ++n) {
                const int dx = n % 3 - 1;
                steps_[n / 3].shifted[dx + 1].row(y, z) |= static_cast<RowBits>(steps[n / 3] >> (region_margin + dx));
            }
        }
    }
}

} // namespace farvox::client
