#include "server/terrain/terrain_data.hpp"

#include "common/base/files.hpp"
#include "server/content/data_file.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

std::vector<std::string_view> zone_names() {
    return {"land", "sea", "shore", "highland", "peak"};
}

class TerrainReader {
public:
    explicit TerrainReader(const BlockRegistry& registry) : registry_(registry) {}

    void read_land(DataFile& file) {
        data.land = {.continent_size = file["continent_size"].number(2000, 30000),
                     .land_bias = file["land_bias"].number(-0.3F, 0.6F),
                     .climate_size = file["climate_size"].number(500, 30000),
                     .hill_height = file["hill_height"].number(0, 200),
                     .mountain_height = file["mountain_height"].number(0, 1500),
                     .snow_line = file["snow_line"].number(0, 4000),
                     .tree_line = file["tree_line"].number(0, 4000),
                     .lake_chance = file["lake_chance"].number(0, 1)};
        data.water = block(file["water"]);
        data.ice = block(file["ice"]);
    }

    void read_features(DataFile& file) {
        for (const DataValue& table : file["feature"].items(0, limits::terrain_features)) {
            if (find_feature(table["name"].name())) {
                table["name"].reject("there is a feature of this name already");
            }
            data.features.push_back(feature(table));
        }
    }

    void read_biomes(DataFile& file) {
        for (const DataValue& table : file["biome"].items(1, limits::biomes)) {
            const auto same_name = [&](const BiomeData& other) { return other.look.name == table["name"].name(); };
            if (std::ranges::any_of(data.biomes, same_name)) {
                table["name"].reject("there is a biome of this name already");
            }
            data.biomes.push_back(biome(table));
        }
        if (std::ranges::count(data.biomes, Zone::land, &BiomeData::zone) == 0) {
            file["biome"].reject("at least one must be in the zone \"land\"");
        }
    }

    void read_underground(DataFile& file) {
        UndergroundData& below = data.underground;
        below.rock = block(file["rock"]);
        below.deep_rock = block(file["deep_rock"]);
        below.deep_below = height(file["deep_below"]);
        below.strata = blocks(file["strata"]);

        const DataValue caves = file["caves"];
        below.cave_bottom = height(caves["bottom"]);
        below.cave_top = caves["top"].integer(below.cave_bottom, limits::world_top);
        below.tunnel_width = caves["tunnel_width"].number(0, 0.3F);
        below.cavern_above = caves["cavern_above"].number(0.2F, 3);
        below.lava = block(caves["lava"]);
        below.lava_below = caves["lava_below"].integer(limits::world_bottom, 0);

        below.ores = deposits(file["ore"]);
        below.crystals = deposits(file["crystal"]);
    }

    TerrainData data;

private:
    static int height(const DataValue& value) { return value.integer(limits::world_bottom, limits::world_top); }

    StateId block(const DataValue& value) const {
        const Result<StateId> state = registry_.parse(value.text());
        if (!state || *state == air) {
            value.reject(state ? "must be a block other than air" : state.error().message);
            return air;
        }
        return *state;
    }

    StateId block_or(StateId fallback, const DataValue& value) const { return value ? block(value) : fallback; }

    std::vector<StateId> blocks(const DataValue& list) const {
        std::vector<StateId> states;
        for (const DataValue& item : list.items(1, limits::terrain_list_items)) {
            states.push_back(block(item));
        }
        return states;
    }

    static std::vector<DataValue> optional_list(const DataValue& list) {
        return list ? list.items(0, limits::terrain_list_items) : std::vector<DataValue>();
    }

    std::optional<size_t> find_feature(const std::string& name) const {
        const auto found = std::ranges::find(data.features, name, &FeatureData::name);
        return found == data.features.end() ? std::nullopt : std::optional<size_t>(found - data.features.begin());
    }

    FeatureData feature(const DataValue& table) const {
        constexpr int tallest = 32;
        const std::vector<DataValue> heights = table["height"].items(2, 2);
        const int min_height = heights[0].integer(1, tallest);
        return {.name = table["name"].name(),
                .shape = static_cast<FeatureShape>(
                    table["shape"].choice({"broadleaf", "conifer", "palm", "cactus", "boulder", "ruin"})),
                .body = blocks(table["body"]),
                .leaves = block_or(air, table["leaves"]),
                .cap = block_or(air, table["cap"]),
                .min_height = min_height,
                .max_height = heights[1].integer(min_height, tallest),
                .radius = table["radius"].number(1, 7),
                .stretch = table["stretch"].number_or(1, 0.2F, 3),
                .bare = table["bare"].number_or(0.2F, 0, 0.9F),
                .branches = table["branches"].integer_or(0, 0, 8),
                .girth = table["girth"].integer_or(1, 1, 2),
                .droop = table["droop"].integer_or(0, 0, 8),
                .max_slope = table["max_slope"].number_or(1, 0, 10)};
    }

    BiomeData biome(const DataValue& table) const {
        BiomeData biome;
        biome.look = {table["name"].name(), table["grass"].colour(), table["foliage"].colour(),
                      table["water"].colour()};
        biome.zone = static_cast<Zone>(table["zone"] ? table["zone"].choice(zone_names()) : 0);
        biome.temperature = table["temperature"].number(-1, 1);
        biome.moisture = table["moisture"].number(-1, 1);
        biome.relief = {.scale = table["relief"].number_or(1, 0, 3),
                        .rise = table["rise"].number_or(0, -20, 100),
                        .cliffs = table["cliffs"].number_or(0, 0, 1),
                        .dunes = table["dunes"].number_or(0, 0, 40)};

        biome.top = block(table["top"]);
        biome.soil = block_or(biome.top, table["soil"]);
        biome.bed = block_or(biome.soil, table["bed"]);
        biome.patch = block_or(biome.top, table["patch"]);
        biome.patch_above = table["patch_above"].number_or(0.4F, -2, 2);
        biome.max_slope = table["max_slope"].number_or(1.2F, 0, 10);
        biome.ice = table["ice"].number_or(0, 0, 1);
        biome.strata = table["strata"] && table["strata"].flag();

        biome.plants = plants(table["plants"]);
        for (const DataValue& entry : optional_list(table["features"])) {
            const DataValue name = entry["feature"];
            const std::optional<size_t> index = find_feature(name.name());
            if (!index) {
                name.reject(fmt::format("features.toml has none named '{}'", name.text()));
            }
            biome.features.push_back({index.value_or(0), entry["chance"].number(0, 1)});
            biome.feature_chance += biome.features.back().chance;
        }
        return biome;
    }

    std::vector<PlantData> plants(const DataValue& list) const {
        std::vector<PlantData> found;
        for (const DataValue& entry : optional_list(list)) {
            const DataValue where = entry["where"];
            found.push_back({block(entry["block"]), entry["chance"].number(0, 1),
                             static_cast<Habitat>(where ? where.choice({"anywhere", "drifts", "waterside"}) : 0)});
        }
        return found;
    }

    std::vector<DepositData> deposits(const DataValue& list) const {
        std::vector<DepositData> found;
        for (const DataValue& table : optional_list(list)) {
            const int bottom = height(table["bottom"]);
            found.push_back({.block = block(table["block"]),
                             .bottom = bottom,
                             .top = table["top"].integer(bottom, limits::world_top),
                             .per_chunk = table["per_chunk"].number(0, 64),
                             .radius = table["radius"].number(1, 8)});
        }
        return found;
    }

    const BlockRegistry& registry_;
};

// In the order of reading: biomes name features.
constexpr std::array data_files{
    std::pair{"land.toml", &TerrainReader::read_land},
    std::pair{"features.toml", &TerrainReader::read_features},
    std::pair{"biomes.toml", &TerrainReader::read_biomes},
    std::pair{"underground.toml", &TerrainReader::read_underground},
};

} // namespace

Result<TerrainFiles> load_terrain_files() {
    TerrainFiles files;
    for (const auto& [name, read] : data_files) {
        Result<std::string> text = read_file(shared_path("assets/terrain") / name, limits::data_file_bytes);
        FARVOX_TRY(text);
        files[name] = std::move(*text);
    }
    return files;
}

Result<TerrainData> read_terrain_data(const TerrainFiles& files, const BlockRegistry& registry) {
    TerrainReader reader(registry);
    for (const auto& [name, read] : data_files) {
        const auto text = files.find(name);
        if (text == files.end()) {
            return fail("the terrain's data has no {}; restore the world from a backup", name);
        }
        DataFile file(fmt::format("terrain/{}", name), text->second);
        (reader.*read)(file);
        FARVOX_TRY(file.check());
    }
    return std::move(reader.data);
}

} // namespace farvox::server
