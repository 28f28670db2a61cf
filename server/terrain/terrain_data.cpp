#include "server/terrain/terrain_data.hpp"

#include "common/base/text.hpp"
#include "server/content/data_files.hpp"
#include "server/terrain/features/feature_table.hpp"
#include "server/terrain/features/structure_file.hpp"
#include "server/terrain/places/place_files.hpp"
#include "server/terrain/underground/cave_lakes.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

std::vector<std::string_view> zone_names() {
    return {"land", "sea", "shore", "highland", "peak"};
}

// The values of a slope's property `high`, as SlopeData::wedges. With no corner high, or all, there is no wedge.
constexpr std::array<std::string_view, 16> wedge_names{"",
                                                       "north_west",
                                                       "north_east",
                                                       "north",
                                                       "south_west",
                                                       "west",
                                                       "saddle_north_east",
                                                       "inner_north_west",
                                                       "south_east",
                                                       "saddle_north_west",
                                                       "east",
                                                       "inner_north_east",
                                                       "south",
                                                       "inner_south_west",
                                                       "inner_south_east",
                                                       ""};

class TerrainReader {
public:
    TerrainReader(const TerrainMods& mods, const BlockRegistry& registry) : mods_(mods), registry_(registry) {}

    // Biomes name features, and a mod's features may also name biomes.
    Result<TerrainData> read() {
        DataFiles land(mods_.mods, "terrain/land.toml");
        DataFiles features(mods_.mods, "terrain/features.toml");
        DataFiles structures;
        DataFiles biomes(mods_.mods, "terrain/biomes.toml");
        DataFiles underground(mods_.mods, "terrain/underground.toml");
        read_land(land);
        read_features(features);
        read_structures(structures);
        read_biomes(biomes);
        spread_features();
        read_underground(underground);
        for (const DataFiles* files : {&land, &features, &structures, &biomes, &underground}) {
            FARVOX_TRY(files->check());
        }
        data_.places = FARVOX_TRY(placing::read_place_book(mods_, registry_, data_.biomes));
        return std::move(data_);
    }

private:
    // A key that release 1.0 did not have defaults to the value that gives its terrain.
    void read_land(DataFiles& file) {
        data_.land = {.continent_size = file["continent_size"].number(2000, 30000),
                      .land_bias = file["land_bias"].number(-0.3F, 0.6F),
                      .climate_size = file["climate_size"].number(500, 30000),
                      .hill_height = file["hill_height"].number(0, 200),
                      .mountain_height = file["mountain_height"].number(0, 1500),
                      .snow_line = file["snow_line"].number(0, 4000),
                      .tree_line = file["tree_line"].number(0, 4000),
                      .lake_chance = file["lake_chance"].number(0, 1),
                      .line_rise = file["line_rise"].number_or(170, 0, 1000),
                      .mingling = file["mingling"].number_or(0, 0, 0.5F),
                      .inland_dryness = file["inland_dryness"].number_or(0, 0, 2),
                      .river_moisture = file["river_moisture"].number_or(0, 0, 1),
                      .cliff_tilt = file["cliff_tilt"].number_or(0, 0, 40),
                      .spawn_climate = file["spawn_climate"].number_or(4, 0.1F, 4),
                      .far_trunks_below = file["far_trunks_below"].number_or(0, 0, 1)};
        data_.land.moisture_size = file["moisture_size"].number_or(data_.land.climate_size * 0.45F, 200, 30000);
        data_.water = block(file["water"]);
        data_.ice = block(file["ice"]);
        for (const DataValue& table : at_most(limits::terrain_list_items, file.list("slope"))) {
            data_.slopes.push_back(slope(table));
        }
    }

    SlopeData slope(const DataValue& table) const {
        SlopeData read{.over = block(table["over"])};
        const StateId wedge = block(table["block"]);
        for (size_t corners = 1; corners + 1 < wedge_names.size(); ++corners) {
            const auto state = registry_.with_property(wedge, "high", wedge_names[corners]);
            if (!state) {
                table["block"].reject("must be a block of the kind \"slope\"");
            }
            read.wedges[corners] = state.value_or(air);
        }
        read.wedges.back() = read.over;
        return read;
    }

    void read_features(DataFiles& files) {
        for (const Definition& definition : read_definitions(files, "feature", limits::terrain_features)) {
            data_.features.push_back(
                read_feature(definition.table, [&](const DataValue& text) { return block(text); }));
            feature_tables_.push_back(definition.table);
        }
    }

    void read_structures(DataFiles& files) {
        for (const ModPtr& mod : mods_.mods) {
            for (const std::string& path : mod->files_in("structures", ".toml")) {
                const DataValue file = files.add(*mod, path).root();
                const std::string stem = Path(path).stem().string();
                const std::string name = own_name(mod->name, stem);
                if (!is_bare_name(stem) || find_feature(name) || data_.features.size() == limits::terrain_features) {
                    file["layers"].reject(fmt::format(
                        "a structure is named by its file, with lower-case letters, digits and underscores, and as no "
                        "other feature is; there are at most {} of both",
                        limits::terrain_features));
                }
                data_.features.push_back(
                    read_structure(name, file, [&](const DataValue& text) { return block(text); }));
                feature_tables_.push_back(file);
            }
        }
    }

    void read_biomes(DataFiles& files) {
        for (const Definition& definition : read_definitions(files, "biome", limits::biomes)) {
            BiomeData& read = data_.biomes.emplace_back(biome(definition.table));
            for (const DataValue& change : definition.changes) {
                std::ranges::copy(plants(change["more_plants"]), std::back_inserter(read.plants));
            }
        }
        if (std::ranges::count(data_.biomes, Zone::land, &BiomeData::zone) == 0) {
            files["biome"].items(1, limits::biomes);
            files["biome"].reject("at least one must be in the zone \"land\"");
        }
    }

    // Adds each feature to the biomes that it lists itself.
    void spread_features() {
        for (size_t feature = 0; feature < feature_tables_.size(); ++feature) {
            for (const DataValue& name : feature_tables_[feature]["biomes"].items()) {
                const float chance = feature_tables_[feature]["chance"].number(0, 1);
                if (const std::optional<size_t> biome = biome_named(name)) {
                    data_.biomes[*biome].features.push_back({feature, chance});
                    data_.biomes[*biome].feature_chance += chance;
                }
            }
        }
    }

    void read_underground(DataFiles& file) {
        UndergroundData& below = data_.underground;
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

        below.ores = deposits(file.list("ore"));
        below.crystals = deposits(file.list("crystal"));
        for (const DataValue& table : at_most(max_cave_regions, file.list("region"))) {
            below.regions.push_back(cave_region(table));
        }
        std::ranges::reverse(below.regions); // a mod's come last in the files, and win
        if (const DataValue lakes = file["lakes"]) {
            below.lakes = cave_lakes(lakes);
        }

        below.is_rock.resize(registry_.size());
        below.is_rock[below.rock] = below.is_rock[below.deep_rock] = 1;
        for (const CaveRegionData& region : below.regions) {
            below.is_rock[region.rock] = 1;
        }
    }

    CaveRegionData cave_region(const DataValue& table) const {
        const int bottom = height(table["bottom"]);
        return {.biomes = biome_set(table["biomes"]),
                .bottom = bottom,
                .top = table["top"].integer(bottom, limits::world_top),
                .rock = block(table["rock"]),
                .floor = block_or(air, table["floor"]),
                .standing = growths(table["standing"]),
                .hanging = growths(table["hanging"])};
    }

    std::vector<GrowthData> growths(const DataValue& list) const {
        std::vector<GrowthData> found;
        for (const DataValue& entry : optional_list(list)) {
            const StateId tip = block(entry["block"]);
            found.push_back({.block = tip,
                             .stem = block_or(tip, entry["stem"]),
                             .length = entry["length"].integer_or(0, 0, chunk_size / 2),
                             .chance = entry["chance"].number(0, 1)});
        }
        return found;
    }

    // Their water lies above the lava and below the sea's surface, where nothing but a cave can open beside it.
    CaveLakeData cave_lakes(const DataValue& table) const {
        const int lowest = std::min(data_.underground.lava_below + cave_lake_reach, -cave_lake_reach);
        const int bottom = table["bottom"].integer(lowest, -cave_lake_reach);
        return {.chance = table["chance"].number(0, 1),
                .bottom = bottom,
                .top = table["top"].integer(bottom, -cave_lake_reach),
                .plant = block_or(air, table["plant"])};
    }

    static std::vector<DataValue> at_most(size_t count, std::vector<DataValue> tables) {
        if (tables.size() > count) {
            tables[count].reject(fmt::format("there are at most {} in all", count));
            tables.erase(tables.begin() + static_cast<ptrdiff_t>(count), tables.end());
        }
        return tables;
    }

    static int height(const DataValue& value) { return value.integer(limits::world_bottom, limits::world_top); }

    StateId block(const DataValue& value) const {
        const Result<StateId> state = registry_.parse(mods_.full_text(value, value.text()));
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

    std::optional<size_t> find_feature(std::string_view name) const {
        const auto found = std::ranges::find(data_.features, name, &FeatureData::name);
        return found == data_.features.end() ? std::nullopt : std::optional<size_t>(found - data_.features.begin());
    }

    std::optional<size_t> find_biome(std::string_view name) const {
        const auto found =
            std::ranges::find(data_.biomes, name, [](const BiomeData& biome) { return biome.look.name; });
        return found == data_.biomes.end() ? std::nullopt : std::optional<size_t>(found - data_.biomes.begin());
    }

    std::optional<size_t> biome_named(const DataValue& name) const {
        const std::optional<size_t> found =
            find_biome(name.reference([&](std::string_view full) { return find_biome(full).has_value(); }));
        if (!found) {
            name.reject(fmt::format("no biome is named '{}'", name.text()));
        }
        return found;
    }

    // All of them where there is no list.
    BiomeSet biome_set(const DataValue& names) const {
        BiomeSet set;
        for (const DataValue& name : names.items()) {
            set.set(biome_named(name).value_or(0));
        }
        return names ? set : set.set();
    }

    BiomeData biome(const DataValue& table) const {
        BiomeData biome;
        biome.look = {table["name"].own_name(), table["grass"].colour(), table["foliage"].colour(),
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
        biome.scree = block_or(air, table["scree"]);
        biome.patch_above = table["patch_above"].number_or(0.4F, -2, 2);
        biome.max_slope = table["max_slope"].number_or(1.2F, 0, 10);
        biome.ice = table["ice"].number_or(0, 0, 1);
        biome.strata = table["strata"] && table["strata"].flag();

        biome.plants = plants(table["plants"]);
        for (const DataValue& entry : optional_list(table["features"])) {
            const DataValue name = entry["feature"];
            const std::optional<size_t> index =
                find_feature(name.reference([&](std::string_view full) { return find_feature(full).has_value(); }));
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
            found.push_back(
                {block(entry["block"]), entry["chance"].number(0, 1),
                 static_cast<Habitat>(where ? where.choice({"anywhere", "drifts", "waterside", "clumps"}) : 0)});
        }
        return found;
    }

    std::vector<DepositData> deposits(const std::vector<DataValue>& tables) const {
        std::vector<DepositData> found;
        for (const DataValue& table : at_most(limits::terrain_features, tables)) {
            const int bottom = height(table["bottom"]);
            found.push_back({.block = block(table["block"]),
                             .bottom = bottom,
                             .top = table["top"].integer(bottom, limits::world_top),
                             .per_chunk = table["per_chunk"].number(0, 64),
                             .radius = table["radius"].number(1, 8),
                             .biomes = biome_set(table["biomes"])});
        }
        return found;
    }

    const TerrainMods& mods_;
    const BlockRegistry& registry_;
    TerrainData data_;
    std::vector<DataValue> feature_tables_; // as data_.features
};

} // namespace

Result<TerrainData> read_terrain_data(const TerrainMods& mods, const BlockRegistry& registry) {
    return TerrainReader(mods, registry).read();
}

} // namespace farvox::server
