#include "server/terrain/land/landscape.hpp"

#include "server/terrain/land/rivers.hpp"
#include "server/terrain/noise/curves.hpp"
#include "server/terrain/noise/dice.hpp"

namespace farvox::server {
namespace {

// Rises quickly to `step` and then steadily, which makes beaches narrow and the land behind them gentle.
float shelf(float distance, float step, float slope) {
    constexpr float half_way = 0.04F;
    return step * distance / (distance + half_way) + slope * distance;
}

// Every river lies at sea level, so that its water is at rest, and the land comes down to it.
void carve_valley(Outline& outline) {
    constexpr float bank_height = 2.5F;
    constexpr float river_depth = 5;

    const float kept = ramp(0, valley_width, outline.bank);
    const float valley = outline.bank < 0 ? std::max(outline.bank * 0.5F, -river_depth)
                                          : outline.height * kept + bank_height * outline.bank / (outline.bank + 6);
    outline.height = std::min(outline.height, valley);
    outline.roughness *= ramp(0, 40, outline.bank);
}

// The climate of one hillside or river bank. It comes after the relief, which follows only the climate at large.
void add_microclimate(const LandData& land, Outline& outline) {
    constexpr float damp_bank = 170;
    outline.temperature += land.mingling * (0.4F * outline.grove - 0.3F * outline.opening);
    outline.moisture += land.river_moisture * ramp(damp_bank, 0, outline.bank) -
                        land.mingling * (0.6F * outline.grove + 0.7F * outline.opening);
}

} // namespace

struct Landscape::Samples {
    Field coast;
    Field hilliness;
    Field hills;
    Field cragginess;
};

Landscape::Landscape(uint64_t seed, const TerrainData& data)
    : seed_(seed), land_(data.land), climate_(data), continents_(seed, land_), mountains_(seed, land_),
      meander_x_(seed_for(seed, "meander x"), {440, 2, 0.4F}), meander_z_(seed_for(seed, "meander z"), {440, 2, 0.4F}),
      temperature_(seed_for(seed, "temperature"), {land_.climate_size, 3, 0.38F}),
      moisture_(seed_for(seed, "moisture"), {land_.moisture_size, 3, 0.4F}),
      coast_(seed_for(seed, "coast"), {2300, 5, 0.52F}), hilliness_(seed_for(seed, "hilliness"), {2100}),
      hills_(seed_for(seed, "hills"), {620, 4, 0.42F}), cragginess_(seed_for(seed, "cragginess"), {480}),
      patch_(seed_for(seed, "patch"), {34, 2, 0.45F}), grove_(seed_for(seed, "grove"), {190}),
      opening_(seed_for(seed, "opening"), {100}) {}

std::vector<Outline> Landscape::outlines(Points points) const {
    constexpr float warmth = 0.08F; // makes up for the chill of high ground
    constexpr float middling_inland = 0.4F;

    std::vector<Outline> outlines(points.size());
    points.pad();
    const Continents::Shapes shapes = continents_(points);
    const Field peaks = mountains_(continents_, points, shapes);
    const Field grove = grove_(points);
    const Field opening = opening_(points);
    const Samples samples{coast_(points), hilliness_(points), hills_(points), cragginess_(points)};

    meander(points);
    const Field temperature = temperature_(points);
    const Field moisture = moisture_(points);
    const Field banks = river_banks(seed_for(seed_, "rivers"), continents_, points);

    for (size_t at = 0; at < outlines.size(); ++at) {
        Outline& outline = outlines[at];
        outline = {.inland = shapes.inland[at],
                   .mountain = shapes.mountain[at],
                   .bank = banks[at],
                   .shift_x = points.shift_x[at],
                   .shift_z = points.shift_z[at],
                   .temperature = temperature[at] * 0.92F + warmth,
                   .moisture = moisture[at] +
                               land_.inland_dryness * limited(middling_inland - shapes.inland[at], -1, middling_inland),
                   .grove = grove[at],
                   .opening = opening[at]};
        raise_lowland(samples, at, outline);
        outline.height += peaks[at];
        carve_valley(outline);
        add_microclimate(land_, outline);
    }
    return outlines;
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

// Also gives the coast its fine shapes, and decides where there are bumps and cliffs.
void Landscape::raise_lowland(const Samples& samples, size_t at, Outline& outline) const {
    outline.inland += 0.15F * samples.coast[at];
    if (outline.inland < 0) {
        outline.height = -shelf(-outline.inland, 11, 62) * (1 + 0.2F * samples.hills[at]);
        outline.roughness = ramp(0, -0.05F, outline.inland);
        return;
    }

    const Relief relief = climate_.relief(outline.temperature, outline.moisture);
    const float hilly = ramp(-0.35F, 0.55F, samples.hilliness[at]);
    const float rolling = land_.hill_height * blend(0.16F, 1, hilly) * squared(0.7F + 0.42F * samples.hills[at]);
    const float dunes = relief.dunes * squared(1 - std::abs(outline.opening));
    const float plain = shelf(outline.inland, 8, 38);
    const float upland = (plain + rolling) * relief.scale + relief.rise + dunes;

    // Hilly land meets the sea in headlands, and flat land in long beaches.
    const float ashore = ramp(0, 1, outline.inland / blend(0.16F, 0.05F, hilly));
    outline.height = blend(plain, upland, ashore);
    outline.roughness = ashore * (0.6F + 0.8F * hilly + 2 * outline.mountain);

    const float crags = ramp(0.3F, 0.7F, samples.cragginess[at]) * std::max(hilly * hilly, outline.mountain);
    outline.crags = blend(crags, 1, relief.cliffs * (1 - outline.mountain));
}

} // namespace farvox::server
