// What the generator's data files say, checked, and with block names turned into states. docs/modding/terrain.md
// explains each value.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "server/terrain/terrain_files.hpp"

#include <bitset>

namespace farvox::server {

namespace placing {
struct PlaceBook;
}

struct LandData {
    float continent_size = 0;
    float land_bias = 0;
    float climate_size = 0;
    float hill_height = 0;
    float mountain_height = 0;
    float snow_line = 0;
    float tree_line = 0;
    float lake_chance = 0;
    float moisture_size = 0;
    float line_rise = 0;
    float mingling = 0;
    float inland_dryness = 0;
    float river_moisture = 0;
    float cliff_tilt = 0;
    float spawn_climate = 0;
    float far_trunks_below = 0;
};

// The wedges that lie against the steps of one kind of ground.
struct SlopeData {
    StateId over = air;

    // By the corners that are high: 1 for north-west, 2 for north-east, 4 for south-west and 8 for south-east.
    std::array<StateId, 16> wedges{};
};

enum class FeatureShape : uint8_t { broadleaf, conifer, palm, cactus, boulder, ruin, structure };

// A cell, relative to a feature's root.
struct ModelCell {
    int8_t x = 0;
    int8_t y = 0;
    int8_t z = 0;
    StateId state = air;
};

// Anything that stands on the ground and is larger than one block.
struct FeatureData {
    std::string name;
    FeatureShape shape = FeatureShape::broadleaf;
    std::vector<StateId> body; // the trunk, or the stones to pick from
    StateId leaves = air;
    StateId cap = air; // takes the place of leaves that lie open to the sky
    int min_height = 0;
    int max_height = 0;
    float radius = 0;
    float stretch = 1;
    float bare = 0;
    int branches = 0;
    int girth = 1;
    int droop = 0;
    float max_slope = 0;

    // Of a structure. Its cells, air too, replace whatever is there, and its foundation fills the air below it.
    std::vector<ModelCell> cells;
    StateId foundation = air;
};

// Where a biome can be. Within a zone, the biome with the nearest climate wins.
enum class Zone : uint8_t { land, sea, shore, highland, peak };

constexpr size_t zone_count = 5;

// How a biome bends the lowlands. These blend smoothly from one biome to the next.
struct Relief {
    float scale = 1;
    float rise = 0;
    float cliffs = 0;
    float dunes = 0;
};

enum class Habitat : uint8_t { anywhere, drifts, waterside, clumps };

struct PlantData {
    StateId block = air;
    float chance = 0;
    Habitat habitat = Habitat::anywhere;
};

struct FeatureChance {
    size_t feature = 0;
    float chance = 0;
};

struct BiomeData {
    Biome look;
    Zone zone = Zone::land;
    float temperature = 0;
    float moisture = 0;
    Relief relief;

    StateId top = air;
    StateId soil = air;
    StateId bed = air;
    StateId patch = air;
    StateId scree = air;
    float patch_above = 0;
    float max_slope = 0;
    float ice = 0;
    bool strata = false;

    std::vector<PlantData> plants;
    std::vector<FeatureChance> features;
    float feature_chance = 0; // the sum over `features`
};

using BiomeSet = std::bitset<limits::biomes>;

struct DepositData {
    StateId block = air;
    int bottom = 0;
    int top = 0;
    float per_chunk = 0;
    float radius = 0;
    BiomeSet biomes;
};

// What grows from the floor or the roof of a cave: up to `length` cells of `stem`, and then `block`.
struct GrowthData {
    StateId block = air;
    StateId stem = air;
    int length = 0;
    float chance = 0;
};

struct CaveRegionData {
    BiomeSet biomes; // that it lies under
    int bottom = 0;
    int top = 0;
    StateId rock = air;
    StateId floor = air; // or air, which leaves the rock bare
    std::vector<GrowthData> standing;
    std::vector<GrowthData> hanging;
};

constexpr size_t max_cave_regions = 32;

struct CaveLakeData {
    float chance = 0;
    int bottom = 0; // of their surfaces
    int top = 0;
    StateId plant = air;
};

struct UndergroundData {
    StateId rock = air;
    StateId deep_rock = air;
    int deep_below = 0;
    std::vector<StateId> strata;

    int cave_bottom = 0;
    int cave_top = 0;
    float tunnel_width = 0;
    float cavern_above = 0;
    StateId lava = air;
    int lava_below = 0;

    std::vector<DepositData> ores;
    std::vector<DepositData> crystals;
    std::vector<CaveRegionData> regions;
    CaveLakeData lakes;

    std::vector<uint8_t> is_rock; // by state: `rock`, `deep_rock`, or that of a region
};

struct TerrainData {
    LandData land;
    StateId water = air;
    StateId ice = air;
    std::vector<SlopeData> slopes;
    std::vector<FeatureData> features;
    std::vector<BiomeData> biomes;
    UndergroundData underground;
    std::shared_ptr<const placing::PlaceBook> places;
};

Result<TerrainData> read_terrain_data(const TerrainMods& mods, const BlockRegistry& registry);

} // namespace farvox::server
