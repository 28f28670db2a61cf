#include "common/sim/movement/wind.hpp"

#include "common/sim/body.hpp"

#include <algorithm>
#include <array>

// Air follows the ground, so it rises at the wind's speed times the sine of the slope that it meets. The slope is the
// difference of the mean heights down and up the wind, which a single tree hardly changes. Above the highest of those
// samples the lift fades, over a height that grows with the rise.

namespace farvox {
namespace {

struct WindTap {
    int32_t x = 0;
    int32_t z = 0;
};

// Down the wind, and mirrored up it.
constexpr std::array<WindTap, 3> wind_taps{{{-6, -2}, {-15, -5}, {-updraft_reach_blocks, -8}}};
constexpr double mean_tap_span = 32;

// Air that is squeezed over a ridge is faster than the wind in the open.
constexpr double ridge_speed_up = 1.4;

constexpr double lift_height_per_rise = 2;
constexpr double highest_lift_blocks = 60;

} // namespace

double updraft_at(const BlockSource& world, const glm::dvec3& point) {
    const BlockPos cell = block_at(point);
    int32_t top = world.sky_height(cell).value_or(INT32_MAX);
    if (top > cell.y) {
        return 0;
    }
    int32_t rises = 0;
    for (const auto [x, z] : wind_taps) {
        const std::optional<int32_t> downwind = world.sky_height({cell.x + x, cell.y, cell.z + z});
        const std::optional<int32_t> upwind = world.sky_height({cell.x - x, cell.y, cell.z - z});
        if (!downwind || !upwind) {
            return 0;
        }
        rises += *downwind - *upwind;
        top = std::max(top, *downwind);
    }
    if (rises <= 0) {
        return 0;
    }

    const double rise = static_cast<double>(rises) / wind_taps.size();
    const double fade = 1 - (point.y - top) / std::min(rise * lift_height_per_rise, highest_lift_blocks);
    const double wind_speed = std::sqrt(wind_x * wind_x + wind_z * wind_z) * ridge_speed_up;
    return wind_speed * rise / std::sqrt(rise * rise + mean_tap_span * mean_tap_span) * std::clamp(fade, 0.0, 1.0);
}

} // namespace farvox
