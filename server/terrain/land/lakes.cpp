#include "server/terrain/land/lakes.hpp"

#include "server/terrain/land/rivers.hpp"
#include "server/terrain/noise/curves.hpp"
#include "server/terrain/noise/dice.hpp"

namespace farvox::server {
namespace {

constexpr int32_t lake_spacing = 1000;
constexpr int32_t jitter = 130;
constexpr int32_t min_radius = 40;
constexpr int32_t max_radius = 140;
constexpr float basin_radii = 1.9F; // how far out the land is reshaped

static_assert(2 * (max_radius * basin_radii + jitter + max_meander) <= lake_spacing, "basins must not overlap");

// The ring that is at least as high as the water. Neighbouring blocks lie far closer than this, however their distances
// are bent, so the water never touches lower ground.
constexpr float rim_width = 8;

// How deeply bays and spits cut into the round shore, in radii. They only ever move it inwards.
constexpr float raggedness = 0.45F;

constexpr float max_unevenness = 60;
constexpr float lowest_level = 8;
constexpr float level_step = 4; // so that the nearer levels of detail show the same surface

// The lake takes its level from the lowest of its centre and four points of its shore.
std::optional<Lake> fit_lake(const Landscape& landscape, int32_t x, int32_t z, int32_t radius) {
    Points probes{.x = {x, x + radius, x - radius, x, x}, .z = {z, z, z, z + radius, z - radius}};
    const std::vector<Outline> outlines = landscape.outlines(std::move(probes));
    const auto [lowest, highest] = std::ranges::minmax(outlines, {}, &Outline::height);
    const Lake lake{.x = x,
                    .z = z,
                    .shift_x = outlines[0].shift_x,
                    .shift_z = outlines[0].shift_z,
                    .radius = static_cast<float>(radius),
                    .level = std::floor(lowest.height / level_step) * level_step};
    const bool fits = lake.level >= lowest_level && highest.height - lowest.height <= max_unevenness &&
                      outlines[0].bank >= lake.radius * basin_radii;
    return fits ? std::optional(lake) : std::nullopt;
}

int32_t reach_of(int32_t radius) {
    return static_cast<int32_t>(static_cast<float>(radius) * basin_radii) + 2 * max_meander + 1;
}

} // namespace

std::vector<Lake> find_lakes(const Landscape& landscape, const Area& area) {
    const Area near = area.grown(reach_of(max_radius));
    const uint64_t seed = seed_for(landscape.seed(), "lakes");
    std::vector<Lake> lakes;
    for (int32_t z = floor_divide(near.min_z, lake_spacing); z <= floor_divide(near.max_z, lake_spacing); ++z) {
        for (int32_t x = floor_divide(near.min_x, lake_spacing); x <= floor_divide(near.max_x, lake_spacing); ++x) {
            Dice dice(seed, x, z);
            const int32_t centre_x = x * lake_spacing + lake_spacing / 2 + dice.integer(-jitter, jitter);
            const int32_t centre_z = z * lake_spacing + lake_spacing / 2 + dice.integer(-jitter, jitter);
            const int32_t radius = dice.integer(min_radius, max_radius);
            if (!dice.chance(landscape.data().lake_chance) || !area.grown(reach_of(radius)).holds(centre_x, centre_z)) {
                continue;
            }
            if (const std::optional<Lake> lake = fit_lake(landscape, centre_x, centre_z, radius)) {
                lakes.push_back(*lake);
            }
        }
    }
    return lakes;
}

void sink_lake(const Lake& lake, std::vector<Site>& sites) {
    const float basin = lake.radius * basin_radii;
    for (Site& site : sites) {
        const float x = static_cast<float>(site.x - lake.x) + site.outline.shift_x - lake.shift_x;
        const float z = static_cast<float>(site.z - lake.z) + site.outline.shift_z - lake.shift_z;
        if (x * x + z * z >= basin * basin) {
            continue;
        }

        const float distance = length_of(x, z) + lake.radius * raggedness * ramp(-0.8F, 1, site.outline.grove);
        const float ashore = distance - lake.radius;
        const float natural = ramp(lake.radius + rim_width, basin, distance);
        const float bowl = ashore < 0 ? lake.level - 1 - lake.radius * 0.12F * ramp(0, -lake.radius, ashore)
                                      : lake.level + 2.5F * ashore / (ashore + rim_width);
        site.height = blend(bowl, site.height, natural);
        site.cliff *= natural;
        site.water = ashore < rim_width ? lake.level : 0;
    }
}

} // namespace farvox::server
