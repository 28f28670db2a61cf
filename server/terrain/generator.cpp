#include "server/terrain/generator.hpp"

#include "server/content/blocks.hpp"
#include "server/terrain/column_maker.hpp"
#include "server/terrain/features/feature_shapes.hpp"
#include "server/terrain/land/spawn.hpp"

namespace farvox::server {
namespace {

uint64_t fingerprint_of(const TerrainRecipe& recipe, const BlockRegistry& registry) {
    uint64_t hash = mix_bits(mix_bits(recipe.seed) + recipe.version) ^ registry.fingerprint();
    for (const auto& [name, text] : recipe.files) {
        hash = hash_bytes(bytes_of(text), hash_bytes(bytes_of(name), hash));
    }
    return hash;
}

} // namespace

Result<GeneratorPtr> Generator::create(const TerrainRecipe& recipe, RegistryPtr registry) {
    if (recipe.version != generator_version) {
        return fail("the world needs version {} of the terrain generator and this program has version {}; open it with "
                    "the Farvox that made it, or a newer one",
                    recipe.version, generator_version);
    }
    const Result<TerrainData> data = read_terrain_data(recipe.files, *registry);
    FARVOX_TRY(data);

    const uint64_t fingerprint = fingerprint_of(recipe, *registry);
    Terrain terrain{.seed = recipe.seed,
                    .fingerprint = fingerprint,
                    .registry = std::move(registry),
                    .data = *data,
                    .landscape = Landscape(recipe.seed, *data),
                    .caves = Caves(recipe.seed, data->underground),
                    .features = ModelShelf(recipe.seed, data->features)};
    for (const BlockState& state : terrain.registry->states()) {
        terrain.blocks_sky.push_back(state.blocks_sky ? 1 : 0);
    }
    return std::make_shared<const Generator>(std::make_shared<const Terrain>(std::move(terrain)));
}

Result<> Generator::check(const TerrainFiles& files, const BlockRegistry& registry) {
    FARVOX_TRY(read_terrain_data(files, registry));
    return {};
}

Column Generator::column(ColumnKey key) const {
    return ColumnMaker(*terrain_, key).column();
}

ChunkPtr Generator::chunk(ChunkKey key) const {
    return ColumnMaker(*terrain_, key.column()).chunk(key.y);
}

std::vector<ChunkPtr> Generator::chunks(ColumnKey key, std::span<const int32_t> ys) const {
    ColumnMaker maker(*terrain_, key);
    std::vector<ChunkPtr> made;
    made.reserve(ys.size());
    for (const int32_t y : ys) {
        made.push_back(maker.chunk(y));
    }
    return made;
}

Column Generator::column_with_buried(ColumnKey key, int32_t bottom, int32_t top) const {
    ColumnMaker maker(*terrain_, key);
    Column column = maker.column();
    for (int32_t y = std::min(top, column.floor - 1); y >= bottom; --y) {
        column.put(y, maker.chunk(y));
    }
    return column;
}

BlockPos Generator::spawn() const {
    return find_spawn(*terrain_);
}

std::vector<PlacedState> Generator::feature(std::string_view name, uint64_t variant) const {
    const std::vector<FeatureData>& features = terrain_->data.features;
    const auto found = std::ranges::find(features, name, &FeatureData::name);
    std::vector<PlacedState> blocks;
    if (found != features.end()) {
        Dice dice(variant);
        sculpt(*found, dice).for_each([&](int x, int y, int z, StateId state) {
            if (y >= 0) {
                blocks.push_back({{x, y, z}, state});
            }
        });
    }
    return blocks;
}

std::vector<Biome> Generator::biomes() const {
    std::vector<Biome> looks;
    looks.reserve(terrain_->data.biomes.size());
    for (const BiomeData& biome : terrain_->data.biomes) {
        looks.push_back(biome.look);
    }
    return looks;
}

const RegistryPtr& Generator::registry() const {
    return terrain_->registry;
}

uint64_t Generator::fingerprint() const {
    return terrain_->fingerprint;
}

Result<GeneratorPtr> load_generator(uint64_t seed) {
    const Result<RegistryPtr> registry = load_registry();
    FARVOX_TRY(registry);
    const Result<TerrainFiles> files = load_terrain_files();
    FARVOX_TRY(files);
    return Generator::create({.seed = seed, .files = *files}, *registry);
}

} // namespace farvox::server
