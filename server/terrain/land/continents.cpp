#include "server/terrain/land/continents.hpp"

#include "server/terrain/noise/curves.hpp"
#include "server/terrain/noise/dice.hpp"

namespace farvox::server {

Continents::Continents(uint64_t seed, const LandData& land)
    : size_(land.continent_size), land_bias_(land.land_bias), bend_x_(seed_for(seed, "bend x"), {size_ * 0.3F}),
      bend_z_(seed_for(seed, "bend z"), {size_ * 0.3F}), land_(seed_for(seed, "land"), {size_, 3, 0.36F}),
      ranges_(seed_for(seed, "ranges"), {size_ * 1.15F}), uplift_(seed_for(seed, "uplift"), {size_ * 0.85F}) {}

Continents::Shapes Continents::operator()(Points points) const {
    constexpr float bend = 0.045F;
    constexpr float range_half_width = 0.52F;

    points.pad();
    const Field bend_x = bend_x_(points);
    const Field bend_z = bend_z_(points);
    for (size_t at = 0; at < points.size(); ++at) {
        points.shift_x[at] = bend_x[at] * size_ * bend;
        points.shift_z[at] = bend_z[at] * size_ * bend;
    }

    // Ranges run along the zeros of one noise, and a second breaks them into lengths.
    Shapes shapes{land_(points), ranges_(points)};
    const Field uplift = uplift_(points);
    for (size_t at = 0; at < points.size(); ++at) {
        shapes.inland[at] += land_bias_;
        shapes.mountain[at] = ramp(range_half_width, 0, std::abs(shapes.mountain[at])) *
                              ramp(-0.45F, 0.15F, uplift[at]) * ramp(0, 0.46F, shapes.inland[at]);
    }
    return shapes;
}

} // namespace farvox::server
