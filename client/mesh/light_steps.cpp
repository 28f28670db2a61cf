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

} // namespace farvox::client
