#include "server/terrain/places/earthworks.hpp"

#include "server/terrain/noise/curves.hpp"

#include <iterator>

namespace farvox::server {
namespace {

// A tree's crown is narrower than the least. The noise frays the edge of a clearing up to the most.
constexpr float least_clearance = 9;
constexpr int32_t most_clearance = 15;

float distance_from_area(const Area& area, const Site& site) {
    return length_of(static_cast<float>(std::max({area.min_x - site.x, site.x - area.max_x, 0})),
                     static_cast<float>(std::max({area.min_z - site.z, site.z - area.max_z, 0})));
}

// The mean of the land's height and the levels of the pads, with weights that grow without bound towards a pad's core.
// So each core is level whatever its neighbours are, and the land between them has no step.
void level_site(std::span<const Earthworks::Pad> pads, Site& site) {
    float rise = 0;
    float weights = 0;
    for (const Earthworks::Pad& pad : pads) {
        if (!pad.core.grown(pad.skirt).holds(site.x, site.z)) {
            continue;
        }
        const float distance = distance_from_area(pad.core, site) * (1 + 0.3F * ramp(-0.6F, 0.6F, site.patch));
        const float share = ramp(static_cast<float>(pad.skirt), 0, distance);
        const float weight = distance == 0 ? 1e6F : share / std::max(1 - share, 1e-3F);
        rise += weight * (pad.level - site.height);
        weights += weight;
    }
    if (weights > 0) {
        // Dry land never sinks below the water beside it, which would stand as a wall.
        const float lowest = site.is_wet() ? std::numeric_limits<float>::lowest() : site.water;
        const float height = std::max(site.height + rise / (1 + weights), lowest);
        site.smooth += height - site.height;
        site.height = height;
        site.cliff = 0;
    }
}

void clear_site(std::span<const Area> clearings, Site& site) {
    const float clearance = blend(least_clearance, most_clearance, ramp(-0.5F, 0.7F, site.patch));
    site.is_built_on = std::ranges::any_of(clearings, [&](const Area& clearing) {
        return clearing.grown(most_clearance).holds(site.x, site.z) && distance_from_area(clearing, site) < clearance;
    });
    if (site.is_built_on) {
        site.outline.opening = std::min(site.outline.opening, 0.0F);
        site.cliff = 0;
    }
}

} // namespace

void Earthworks::add_near(const Earthworks& other, const Area& area) {
    std::ranges::copy_if(other.pads, std::back_inserter(pads),
                         [&](const Pad& pad) { return pad.core.grown(pad.skirt).touches(area); });
    std::ranges::copy_if(other.clearings, std::back_inserter(clearings),
                         [&](const Area& clearing) { return clearing.grown(most_clearance).touches(area); });
}

// Sites come in rows, and a row of a far column meets few of its pads.
void Earthworks::apply(std::span<Site> sites) const {
    constexpr size_t batch_size = 17;

    Earthworks near;
    while (!sites.empty() && !(pads.empty() && clearings.empty())) {
        const std::span<Site> batch = sites.first(std::min(batch_size, sites.size()));
        sites = sites.subspan(batch.size());
        Area area{batch[0].x, batch[0].z, batch[0].x, batch[0].z};
        for (const Site& site : batch) {
            area = {std::min(area.min_x, site.x), std::min(area.min_z, site.z), std::max(area.max_x, site.x),
                    std::max(area.max_z, site.z)};
        }
        near.pads.clear();
        near.clearings.clear();
        near.add_near(*this, area);
        for (Site& site : batch) {
            level_site(near.pads, site);
            clear_site(near.clearings, site);
        }
    }
}

} // namespace farvox::server
