#include "server/terrain/lakes.hpp"

#include "server/terrain/curves.hpp"
#include "server/terrain/dice.hpp"
#include "server/terrain/rivers.hpp"

namespace farvox {
namespace {

constexpr int32_t lake_spacing = 800;
constexpr int32_t jitter = 90;
constexpr int32_t min_radius = 40;
constexpr int32_t max_radius = 110;
constexpr float basin_radii = 1.9F; // how far out the land is reshaped

static_assert(2 * (max_radius * basin_radii + jitter + max_meander) <= lake_spacing, "basins must not overlap");

// The ring that is at least as high as the water. Neighbouring blocks lie far closer than this, however they are
// shifted, so the water never touches lower ground.
constexpr float rim_width = 7;

constexpr float max_unevenness = 70;
constexpr float lowest_level = 8;
constexpr float level_step = 4; // so that the nearer levels of detail show the same surface

constexpr size_t probes_per_lake = 5;

// `first` is the index of the lake's centre in `probes`; four points of its shore follow.
void add_lake(const Sites& probes, size_t first, Sites& sites) {
    const auto radius = static_cast<float>(probes.points.x[first + 1] - probes.points.x[first]);
    const auto heights = probes.height.begin() + static_cast<ptrdiff_t>(first);
    const auto [lowest, highest] = std::minmax_element(heights, heights + probes_per_lake);
    const float level = std::floor(*lowest / level_step) * level_step;
    if (level < lowest_level || *highest - *lowest > max_unevenness || probes.bank[first] < radius * basin_radii) {
        return;
    }

    for (size_t at = 0; at < sites.points.size(); ++at) {
        const float x = static_cast<float>(sites.points.x[at] - probes.points.x[first]) + sites.points.shift_x[at];
        const float z = static_cast<float>(sites.points.z[at] - probes.points.z[first]) + sites.points.shift_z[at];
        const float distance = length_of(x - probes.points.shift_x[first], z - probes.points.shift_z[first]);
        const float ashore = distance - radius;
        if (distance >= radius * basin_radii) {
            continue;
        }

        const float natural = ramp(radius + rim_width, radius * basin_radii, distance);
        const float bowl = ashore < 0 ? level - 1 - radius * 0.12F * ramp(0, -radius, ashore)
                                      : level + 2.5F * ashore / (ashore + rim_width);
        sites.height[at] = blend(bowl, sites.height[at], natural);
        sites.cliff[at] *= natural;
        sites.water[at] = ashore < rim_width ? level : 0;
    }
}

} // namespace

void add_lakes(uint64_t seed, float chance, const std::function<Sites(Points)>& survey, const Area& area,
               Sites& sites) {
    const Area near = area.grown(static_cast<int32_t>(max_radius * basin_radii) + 2 * max_meander + 1);
    Points probes;
    for (int32_t z = floor_divide(near.min_z, lake_spacing); z <= floor_divide(near.max_z, lake_spacing); ++z) {
        for (int32_t x = floor_divide(near.min_x, lake_spacing); x <= floor_divide(near.max_x, lake_spacing); ++x) {
            Dice dice(seed, x, z);
            const int32_t centre_x = x * lake_spacing + lake_spacing / 2 + dice.integer(-jitter, jitter);
            const int32_t centre_z = z * lake_spacing + lake_spacing / 2 + dice.integer(-jitter, jitter);
            const int32_t radius = dice.integer(min_radius, max_radius);
            if (dice.chance(chance) && near.touches({centre_x, centre_z, centre_x, centre_z})) {
                probes.add(centre_x, centre_z);
                probes.add(centre_x + radius, centre_z);
                probes.add(centre_x - radius, centre_z);
                probes.add(centre_x, centre_z + radius);
                probes.add(centre_x, centre_z - radius);
            }
        }
    }

    const size_t count = probes.size();
    if (count > 0) {
        const Sites surveyed = survey(std::move(probes));
        for (size_t first = 0; first < count; first += probes_per_lake) {
            add_lake(surveyed, first, sites);
        }
    }
}

} // namespace farvox
