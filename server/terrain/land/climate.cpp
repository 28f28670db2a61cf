#include "server/terrain/land/climate.hpp"

#include "server/terrain/noise/curves.hpp"

#include <limits>

namespace farvox::server {
namespace {

// Entries along each side of a table.
constexpr int biome_steps = 96;
constexpr int relief_steps = 33;

constexpr float chill_per_block = 1.0F / 900;
constexpr float beach_height = 3;
constexpr float beach_inland = 0.03F;

// From -1..1 to a place in a table, short of its last entry.
float table_position(float climate, int steps) {
    return (limited(climate, -1, 0.999F) + 1) * 0.5F * static_cast<float>(steps - 1);
}

// From an entry of a table to a biome's own climate, squared.
float remoteness(const BiomeData& biome, int entry, int steps) {
    const int row = entry / steps;
    const float scale = 2 / static_cast<float>(steps - 1);
    return squared(static_cast<float>(row) * scale - 1 - biome.temperature) +
           squared(static_cast<float>(entry % steps) * scale - 1 - biome.moisture);
}

// A zone with no biome of its own takes those of the land.
std::vector<uint8_t> nearest_biomes(const std::vector<BiomeData>& biomes, Zone zone) {
    if (std::ranges::count(biomes, zone, &BiomeData::zone) == 0) {
        zone = Zone::land;
    }
    std::vector<uint8_t> table(size_t{biome_steps} * biome_steps);
    std::vector<float> nearest(table.size(), std::numeric_limits<float>::max());
    for (size_t index = 0; index < biomes.size(); ++index) {
        for (int entry = 0; biomes[index].zone == zone && entry < biome_steps * biome_steps; ++entry) {
            const float distance = remoteness(biomes[index], entry, biome_steps);
            if (distance < nearest[entry]) {
                nearest[entry] = distance;
                table[entry] = static_cast<uint8_t>(index);
            }
        }
    }
    return table;
}

Relief blend_reliefs(const Relief& from, const Relief& to, float share) {
    return {blend(from.scale, to.scale, share), blend(from.rise, to.rise, share), blend(from.cliffs, to.cliffs, share),
            blend(from.dunes, to.dunes, share)};
}

// The mean of the land biomes' reliefs, weighted steeply towards the nearest.
Relief mean_relief(const std::vector<BiomeData>& biomes, int entry) {
    Relief mean;
    float total = 0;
    for (const BiomeData& biome : biomes) {
        if (biome.zone == Zone::land) {
            const float weight = 1 / squared(squared(remoteness(biome, entry, relief_steps) + 0.01F));
            total += weight;
            mean = blend_reliefs(mean, biome.relief, weight / total);
        }
    }
    return mean;
}

} // namespace

// With `mingling`, a waver makes a place warmer and drier, as a sunny spot is.
Climate::Climate(const TerrainData& data)
    : snow_line_(data.land.snow_line), tree_line_(data.land.tree_line), line_rise_(data.land.line_rise),
      warmth_waver_(data.land.mingling > 0 ? data.land.mingling * 0.4F : 0.04F),
      moisture_share_(data.land.mingling > 0 ? -2.2F : 0.6F) {
    for (size_t zone = 0; zone < zone_count; ++zone) {
        biomes_[zone] = nearest_biomes(data.biomes, static_cast<Zone>(zone));
    }
    for (int entry = 0; entry < relief_steps * relief_steps; ++entry) {
        reliefs_.push_back(mean_relief(data.biomes, entry));
    }
}

uint8_t Climate::biome(const Site& site, float waver) const {
    const float chill = std::max(site.height, 0.0F) * chill_per_block;
    const float row = table_position(site.outline.temperature - chill + waver * warmth_waver_, biome_steps);
    const float column = table_position(site.outline.moisture + waver * warmth_waver_ * moisture_share_, biome_steps);
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a call
    const int entry = static_cast<int>(row + 0.5F) * biome_steps + static_cast<int>(column + 0.5F);
    return biomes_[static_cast<size_t>(zone(site, waver))][entry];
}

Zone Climate::zone(const Site& site, float waver) const {
    constexpr float line_waver = 22;
    const float height = site.height;
    if (site.outline.inland < beach_inland && height < beach_height + waver) {
        return height < 0 && site.outline.inland < 0 ? Zone::sea : Zone::shore;
    }

    const float warmth = limited(site.outline.temperature, -0.5F, 0.8F);
    const float altitude = height - warmth * line_rise_ + (waver + site.outline.grove) * line_waver;
    if (altitude > snow_line_) {
        return Zone::peak;
    }
    return altitude > tree_line_ ? Zone::highland : Zone::land;
}

Relief Climate::relief(float temperature, float moisture) const {
    const float row = table_position(temperature, relief_steps);
    const float column = table_position(moisture, relief_steps);
    const Relief* corner = &reliefs_[static_cast<int>(row) * relief_steps + static_cast<int>(column)];
    const float across = column - std::floor(column);
    return blend_reliefs(blend_reliefs(corner[0], corner[1], across),
                         blend_reliefs(corner[relief_steps], corner[relief_steps + 1], across), row - std::floor(row));
}

} // namespace farvox::server
