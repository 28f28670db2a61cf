#include "server/terrain/landscape.hpp"

#include "server/terrain/curves.hpp"
#include "server/terrain/dice.hpp"
#include "server/terrain/lakes.hpp"
#include "server/terrain/rivers.hpp"

namespace farvox {
namespace {

constexpr float cliff_spacing = 30; // in height

Area area_of(const Points& points) {
    Area area{points.x[0], points.z[0], points.x[0], points.z[0]};
    for (size_t at = 0; at < points.size(); ++at) {
        area = {std::min(area.min_x, points.x[at]), std::min(area.min_z, points.z[at]),
                std::max(area.max_x, points.x[at]), std::max(area.max_z, points.z[at])};
    }
    return area;
}

// Rises quickly to `step` and then steadily, which makes beaches narrow and the land behind them gentle.
float shelf(float distance, float step, float slope) {
    constexpr float half_way = 0.04F;
    return step * distance / (distance + half_way) + slope * distance;
}

// Every river lies at sea level, so that its water is at rest, and the land comes down to it.
void carve_valleys(Sites& sites) {
    constexpr float bank_height = 2.5F;
    constexpr float river_depth = 5;
    for (size_t at = 0; at < sites.height.size(); ++at) {
        const float bank = sites.bank[at];
        const float height = sites.height[at];
        const float ashore = std::max(bank, 0.0F);
        const float side = height * ramp(0, valley_width, bank) + bank_height * ashore / (ashore + 6);
        const float valley = bank < 0 ? std::max(bank * 0.5F - 0.6F, -river_depth) : side;
        sites.height[at] = valley < height ? valley : height;
    }
}

// Turns slopes into shelves with sheer drops between them, and scree at the foot of each.
void cut_cliffs(const Field& strengths, Sites& sites) {
    constexpr float scree = 0.25F;
    sites.smooth = sites.height;
    sites.cliff.resize(strengths.size());
    sites.above_edge.resize(strengths.size());
    for (size_t at = 0; at < strengths.size(); ++at) {
        const float height = sites.smooth[at];
        const float drop = 0.8F * cliff_spacing * strengths[at] * ramp(10, 26, height);
        const float steps = height / cliff_spacing;
        const float part = steps - std::floor(steps);
        sites.height[at] = height + drop * (0.5F - part + scree * squared(squared(squared(part))));
        sites.cliff[at] = drop * (1 - scree);
        sites.above_edge[at] = part * cliff_spacing;
    }
}

} // namespace

Landscape::Landscape(uint64_t seed, const TerrainData& data)
    : land_(data.land), river_seed_(seed_for(seed, "rivers")), lake_seed_(seed_for(seed, "lakes")), climate_(data),
      continents_(seed, land_), meander_x_(seed_for(seed, "meander x"), {440, 2, 0.4F}),
      meander_z_(seed_for(seed, "meander z"), {440, 2, 0.4F}),
      temperature_(seed_for(seed, "temperature"), {land_.climate_size, 2, 0.35F}),
      moisture_(seed_for(seed, "moisture"), {land_.climate_size * 0.6F, 2, 0.4F}),
      coast_(seed_for(seed, "coast"), {1300, 3, 0.5F}), hilliness_(seed_for(seed, "hilliness"), {2100}),
      hills_(seed_for(seed, "hills"), {520, 4, 0.42F}), ridges_(seed_for(seed, "ridges"), {2300, 8, 0.5F}),
      cragginess_(seed_for(seed, "cragginess"), {480}), patch_(seed_for(seed, "patch"), {34, 2, 0.45F}),
      grove_(seed_for(seed, "grove"), {190}), opening_(seed_for(seed, "opening"), {100}) {}

Sites Landscape::survey(Points points) const {
    Sites sites = survey_without_lakes(std::move(points));
    const auto survey_probes = [this](Points probes) { return survey_without_lakes(std::move(probes)); };
    add_lakes(lake_seed_, land_.lake_chance, survey_probes, area_of(sites.points), sites);
    return sites;
}

Sites Landscape::survey_without_lakes(Points points) const {
    points.pad();
    Continents::Shapes shapes = continents_(points);

    Sites sites;
    sites.inland = std::move(shapes.inland);
    sites.mountain = std::move(shapes.mountain);
    sites.water.resize(points.size());
    sites.patch = patch_(points);
    sites.grove = grove_(points);
    sites.opening = opening_(points);

    meander(points);
    sites.temperature = temperature_(points);
    sites.moisture = moisture_(points);
    sites.bank = river_banks(river_seed_, continents_, points, area_of(points));
    sites.points = std::move(points);

    const Field cliff_strengths = raise_lowlands(sites);
    raise_mountains(sites);
    carve_valleys(sites);
    cut_cliffs(cliff_strengths, sites);
    return sites;
}

void Landscape::meander(Points& points) const {
    constexpr float swing = 66;
    const Field x = meander_x_(points);
    const Field z = meander_z_(points);
    for (size_t at = 0; at < points.size(); ++at) {
        points.shift_x[at] = limited(x[at] * swing, -max_meander, max_meander);
        points.shift_z[at] = limited(z[at] * swing, -max_meander, max_meander);
    }
}

// Also gives the coast its fine shapes. Returns how strongly each point tends to cliffs, from 0 to 1.
Field Landscape::raise_lowlands(Sites& sites) const {
    const Field coast = coast_(sites.points);
    const Field hilliness = hilliness_(sites.points);
    const Field hills = hills_(sites.points);
    Field cliffs = cragginess_(sites.points);

    std::vector<Relief> reliefs(cliffs.size());
    for (size_t at = 0; at < cliffs.size(); ++at) {
        reliefs[at] = climate_.relief(sites.temperature[at], sites.moisture[at]);
    }

    sites.height.resize(cliffs.size());
    for (size_t at = 0; at < cliffs.size(); ++at) {
        const Relief& relief = reliefs[at];
        const float inland = sites.inland[at] + 0.12F * coast[at];
        const float hilly = ramp(-0.35F, 0.55F, hilliness[at] + sites.mountain[at]);
        const float rolling = land_.hill_height * blend(0.16F, 1, hilly) * squared(0.7F + 0.42F * hills[at]);
        const float dunes = relief.dunes * squared(1 - std::abs(sites.opening[at]));
        const float bumps = sites.patch[at] * (0.5F + 0.7F * hilly + 2.5F * sites.mountain[at]);

        // Hilly land meets the sea in headlands, and flat land in long beaches.
        const float ashore = ramp(0, 1, inland / blend(0.16F, 0.05F, hilly));
        const float plain = shelf(std::abs(inland), 8, 38);
        const float upland = (plain + rolling) * relief.scale + relief.rise + dunes + bumps;
        const float sea_floor = -shelf(std::abs(inland), 11, 62) * (1 + 0.2F * hills[at]);

        sites.inland[at] = inland;
        sites.height[at] = inland < 0 ? sea_floor : blend(plain, upland, ashore);
        const float crags = ramp(0.2F, 0.6F, cliffs[at]) * hilly * hilly;
        cliffs[at] = blend(crags, 1, relief.cliffs * (1 - sites.mountain[at]));
    }
    return cliffs;
}

void Landscape::raise_mountains(Sites& sites) const {
    constexpr float foot = 0.1F; // the share of a range's height that its valleys keep
    if (std::ranges::all_of(sites.mountain, [](float mountain) { return mountain == 0; })) {
        return;
    }
    const Field ridges = ridges_.ridged(sites.points);
    for (size_t at = 0; at < ridges.size(); ++at) {
        sites.height[at] += land_.mountain_height * sites.mountain[at] * blend(foot, 1, ridges[at]);
    }
}

} // namespace farvox
