#include "server/terrain/land/survey.hpp"

#include "server/terrain/noise/curves.hpp"
#include "server/terrain/places/earthworks.hpp"

#include <bit>

namespace farvox::server {
namespace {

constexpr int dense_knot_shift = 2;

// Turns slopes into shelves with sheer drops between them, and scree at the foot of each.
//
// A sawtooth in the height is added to the height: it takes `drop` out of the slope of each band of `spacing` blocks,
// and gives it back at once at the band's end. So cliffs follow the contours, and need no neighbouring point. A
// `tilt` moves the bands up and down by noise, so that on a mountain they run aslant, and break off.
void cut_cliffs(float tilt, Site& site) {
    constexpr float spacing = 30; // in height
    constexpr float scree = 0.25F;

    const Outline& outline = site.outline;
    const float whole = tilt > 0 ? 1 - outline.mountain * ramp(0.15F, -0.3F, outline.opening) : 1;
    const float drop = 0.8F * spacing * outline.crags * ramp(10, 26, site.smooth) * whole;
    const float steps = (site.smooth + tilt * outline.grove * blend(0.3F, 1, outline.mountain)) * (1 / spacing);
    const float part = steps - std::floor(steps);
    site.height = site.smooth + drop * (0.5F - part + scree * squared(squared(squared(part))));
    site.cliff = drop * (1 - scree);
    site.above_edge = part * spacing;
}

} // namespace

Survey::Survey(const Landscape& landscape, const Area& area, Density density, const Earthworks* earthworks)
    : landscape_(landscape), area_(area), lakes_(find_lakes(landscape, area)), earthworks_(earthworks) {
    if (density != Density::sparse) {
        knot_shift_ = dense_knot_shift + (density == Density::half_dense ? 1 : 0);
        const int knot_spacing = 1 << knot_shift_;
        first_knot_x_ = area.min_x & -knot_spacing;
        first_knot_z_ = area.min_z & -knot_spacing;
        knots_across_ = (std::max(area.max_x - first_knot_x_, area.max_z - first_knot_z_) >> knot_shift_) + 2;
        knots_ = landscape.outlines(Points::grid(first_knot_x_, first_knot_z_, knot_spacing, knots_across_));
    }
}

std::vector<Site> Survey::sites(Points points) const {
    const size_t count = points.size();
    points.pad();
    FARVOX_ASSERT(count == 0 || area_.holds(points.area()));
    const Field patches = landscape_.patches(points);
    const std::vector<Outline> outlines = knots_.empty() ? landscape_.outlines(points) : std::vector<Outline>();

    std::vector<Site> sites(count);
    for (size_t at = 0; at < count; ++at) {
        Site& site = sites[at];
        site.outline = knots_.empty() ? outlines[at] : interpolate(points.x[at], points.z[at]);
        site.x = points.x[at];
        site.z = points.z[at];
        site.patch = patches[at];
    }
    for (Site& site : sites) {
        site.height = site.smooth = site.outline.height + site.outline.roughness * site.patch;
        if (site.outline.crags > 0) {
            cut_cliffs(landscape_.data().cliff_tilt, site);
        }
    }
    for (const Lake& lake : lakes_) {
        sink_lake(lake, sites);
    }
    if (earthworks_ != nullptr) {
        earthworks_->apply(sites);
    }
    return sites;
}

Outline Survey::interpolate(int32_t x, int32_t z) const {
    using Floats = std::array<float, sizeof(Outline) / sizeof(float)>;

    const int from_x = x - first_knot_x_;
    const int from_z = z - first_knot_z_;
    FARVOX_ASSERT(std::min(from_x, from_z) >= 0 && (std::max(from_x, from_z) >> knot_shift_) + 1 < knots_across_);
    const Outline* knot = &knots_[(from_z >> knot_shift_) * knots_across_ + (from_x >> knot_shift_)];
    const auto north_west = std::bit_cast<Floats>(knot[0]);
    const auto north_east = std::bit_cast<Floats>(knot[1]);
    const auto south_west = std::bit_cast<Floats>(knot[knots_across_]);
    const auto south_east = std::bit_cast<Floats>(knot[knots_across_ + 1]);

    const int knot_spacing = 1 << knot_shift_;
    const float per_block = 1 / static_cast<float>(knot_spacing);
    const float east = static_cast<float>(from_x & (knot_spacing - 1)) * per_block;
    const float south = static_cast<float>(from_z & (knot_spacing - 1)) * per_block;
    Floats mixed;
    for (size_t part = 0; part < mixed.size(); ++part) {
        mixed[part] = blend(blend(north_west[part], north_east[part], east),
                            blend(south_west[part], south_east[part], east), south);
    }
    return std::bit_cast<Outline>(mixed);
}

} // namespace farvox::server
