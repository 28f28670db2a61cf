#include "server/terrain/generator.hpp"

#include "server/content/blocks.hpp"
#include "server/terrain/biome_weather.hpp"
#include "server/terrain/features/feature_shapes.hpp"
#include "server/terrain/sources/flat_source.hpp"
#include "server/terrain/sources/noise_source.hpp"
#include "server/terrain/sources/void_source.hpp"

namespace farvox::server {
namespace {

// Far levels are a cache, so their look may change without a new generator_version. A new number here drops what is
// cached.
constexpr uint64_t far_levels_version = 4;

uint64_t fingerprint_of(const TerrainRecipe& recipe, const BlockRegistry& registry) {
    uint64_t hash =
        mix_bits(mix_bits(recipe.seed) + recipe.version + (far_levels_version << 32U)) ^ registry.fingerprint();
    for (const auto& [name, text] : recipe.files) {
        hash = hash_bytes(bytes_of(text), hash_bytes(bytes_of(name), hash));
    }
    return recipe.imported ? mix_bits(hash + recipe.imported->revision) + (recipe.imported->has_sea ? 1 : 0) : hash;
}

std::unique_ptr<const TerrainSource> make_source(TerrainType type, uint64_t seed, const TerrainData& data,
                                                 const RegistryPtr& registry) {
    switch (type) {
    case TerrainType::flat:
        return std::make_unique<FlatSource>(data);
    case TerrainType::empty:
        return std::make_unique<VoidSource>();
    case TerrainType::noise:
        break;
    }
    return std::make_unique<NoiseSource>(seed, data, registry);
}

} // namespace

Result<std::shared_ptr<Generator>> Generator::create(const TerrainRecipe& recipe, RegistryPtr registry) {
    if (recipe.version != generator_version) {
        return fail("the world needs version {} of the terrain generator and this program has version {}; open it with "
                    "the Farvox that made it, or a newer one",
                    recipe.version, generator_version);
    }
    const TerrainMods mods = FARVOX_TRY(TerrainMods::of(recipe.files));
    TerrainData data = FARVOX_TRY(read_terrain_data(mods, *registry));

    Generator made;
    made.type_ = FARVOX_TRY(stored_terrain_type(recipe.files));
    made.fingerprint_ = fingerprint_of(recipe, *registry);
    made.imported_ = recipe.imported;
    made.source_ = recipe.imported ? recipe.imported->make_source(data, registry)
                                   : make_source(made.type_, recipe.seed, data, registry);
    made.spawn_ = std::async(std::launch::deferred, [known = recipe.spawn, source = made.source_.get()] {
        return known ? *known : source->spawn();
    });
    made.data_ = std::make_shared<const TerrainData>(std::move(data));
    made.registry_ = std::move(registry);
    return std::make_shared<Generator>(std::move(made));
}

Result<> Generator::check(const TerrainMods& mods, const BlockRegistry& registry) {
    FARVOX_TRY(read_terrain_data(mods, registry));
    return {};
}

std::vector<PlacedState> blocks_of(const FeatureData& feature, uint64_t variant) {
    std::vector<PlacedState> blocks;
    Dice dice(variant);
    sculpt(feature, dice).for_each([&](int x, int y, int z, StateId state) {
        if (y >= 0) {
            blocks.push_back({{x, y, z}, state});
        }
    });
    return blocks;
}

std::vector<PlacedState> Generator::feature(std::string_view name, uint64_t variant) const {
    const auto found = std::ranges::find(data_->features, name, &FeatureData::name);
    return found == data_->features.end() ? std::vector<PlacedState>() : blocks_of(*found, variant);
}

std::vector<Biome> Generator::biomes() const {
    std::vector<Biome> looks;
    looks.reserve(data_->biomes.size());
    for (const BiomeData& biome : data_->biomes) {
        looks.push_back(with_weather(biome));
    }
    return looks;
}

Result<GeneratorPtr> load_generator(uint64_t seed, TerrainType type) {
    const RegistryPtr registry = FARVOX_TRY(load_registry());
    TerrainFiles files = FARVOX_TRY(load_terrain_files());
    store_terrain_type(type, files);
    GeneratorPtr generator = FARVOX_TRY(Generator::create({.seed = seed, .files = std::move(files)}, registry));
    return generator;
}

} // namespace farvox::server
