#include "server/terrain/land/mountains.hpp"

#include "server/terrain/noise/curves.hpp"
#include "server/terrain/noise/dice.hpp"

namespace farvox::server {

Mountains::Mountains(uint64_t seed, const LandData& land)
    : height_(land.mountain_height), domes_(seed_for(seed, "domes"), {2300}),
      ridges_(seed_for(seed, "ridges"), {1700, 3, 0.42F}), gullies_(seed_for(seed, "gullies"), {760, 6, 0.44F}) {}

Field Mountains::operator()(const Continents& continents, const Points& points,
                            const Continents::Shapes& shapes) const {
    constexpr int32_t slope_run = 16;
    constexpr float gully_depth = 150;
    constexpr float flat_depth = 0.55F; // on summits and valley floors
    constexpr float ridge_share = 0.4F;

    if (std::ranges::all_of(shapes.mountain, [](float mountain) { return mountain == 0; })) {
        return shapes.mountain;
    }

    Points here{.x = points.x, .z = points.z};
    here.pad();
    Field heights = massifs(here, shapes.mountain);
    const auto slope_towards = [&](int32_t step_x, int32_t step_z) {
        Points beside = here;
        for (size_t at = 0; at < beside.size(); ++at) {
            beside.x[at] += step_x;
            beside.z[at] += step_z;
        }
        Field slopes = massifs(beside, continents(beside).mountain);
        for (size_t at = 0; at < slopes.size(); ++at) {
            slopes[at] = (slopes[at] - heights[at]) / slope_run;
        }
        return slopes;
    };

    Slopes slopes{.x = slope_towards(slope_run, 0), .z = slope_towards(0, slope_run), .depth = Field(heights.size())};
    for (size_t at = 0; at < heights.size(); ++at) {
        const float steepness = limited(length_of(slopes.x[at], slopes.z[at]), 0, 0.8F);
        slopes.depth[at] = gully_depth * blend(flat_depth, 1, steepness) * ramp(0, 380, heights[at]);
    }
    const Field ridges = ridges_.ridged(here);
    for (size_t at = 0; at < heights.size(); ++at) {
        heights[at] *= 1 + ridge_share * (ridges[at] - 0.5F);
    }
    gullies_.erode(here, slopes, heights);
    return heights;
}

Field Mountains::massifs(const Points& points, const Field& mountain) const {
    Field heights = domes_(points);
    for (size_t at = 0; at < heights.size(); ++at) {
        heights[at] = height_ * mountain[at] * blend(0.45F, 1, mountain[at]) * squared(0.76F + 0.26F * heights[at]);
    }
    return heights;
}

} // namespace farvox::server
