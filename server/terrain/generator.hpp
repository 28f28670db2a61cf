// The untouched world, as a pure function of seed, version, data and key.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "server/terrain/terrain_source.hpp"
#include "server/terrain/terrain_type.hpp"

#include <functional>
#include <future>

namespace farvox::server {

// New worlds get this version and keep it. A change to the code that changes any block needs a new one.
constexpr uint32_t generator_version = 1;

struct TerrainData;

// A world from another game, which takes the place of the source that the files name.
struct ImportedTerrain {
    uint64_t revision = 0; // a hash of its blocks
    bool has_sea = false;
    bool is_whole = true; // otherwise its import was interrupted
    std::function<std::unique_ptr<const TerrainSource>(const TerrainData&, const RegistryPtr&)> make_source;
};

// What a world fixes at its creation, and what has been imported since.
struct TerrainRecipe {
    uint64_t seed = 0;
    uint32_t version = generator_version;
    TerrainFiles files;
    std::optional<BlockPos> spawn; // once it has been found
    std::optional<ImportedTerrain> imported;
};

struct PlacedState {
    BlockPos pos;
    StateId state = air;
};

struct FeatureData;

// The blocks of a variant of a feature, relative to its root and from the ground up.
std::vector<PlacedState> blocks_of(const FeatureData& feature, uint64_t variant);

class Generator;

using GeneratorPtr = std::shared_ptr<const Generator>;

// A world's source of terrain, with what every world has whatever its source: biomes, and trees for saplings.
// Immutable, so any number of threads may use it at once. Keys must be in the world.
class Generator {
public:
    // Fails on a mistake in the data and on a version that this program does not have.
    static Result<std::shared_ptr<Generator>> create(const TerrainRecipe& recipe, RegistryPtr registry);

    // Finds the mistakes in data that create() would, in far less time.
    static Result<> check(const TerrainMods& mods, const BlockRegistry& registry);

    // As TerrainSource's.
    Column column(ColumnKey key, ChunkRange buried = {}) const { return source_->column(key, buried); }
    ChunkPtr chunk(ChunkKey key) const { return source_->chunk(key); }
    bool was_unreadable(ColumnKey key) const { return source_->was_unreadable(key); }

    // The recipe's, or else the source's, for which the first call searches some milliseconds.
    BlockPos spawn() const { return spawn_.get(); }

    // Its towers, villages and dungeons: see places/places.hpp.
    const Places& places() const { return source_->places(); }

    TerrainType type() const { return type_; }
    const std::optional<ImportedTerrain>& imported() const { return imported_; }

    // blocks_of a feature in features.toml, for a sapling to grow into. None if the world has no such feature.
    std::vector<PlacedState> feature(std::string_view name, uint64_t variant) const;

    // What the numbers in a record stand for.
    std::vector<Biome> biomes() const;

    const TerrainData& data() const { return *data_; }
    const RegistryPtr& registry() const { return registry_; }

    // A hash of the seed, the version, the data and the registry's numbers: of all that decides the result.
    uint64_t fingerprint() const { return fingerprint_; }

private:
    Generator() = default;

    TerrainType type_ = TerrainType::noise;
    std::optional<ImportedTerrain> imported_;
    uint64_t fingerprint_ = 0;
    RegistryPtr registry_;
    std::shared_ptr<const TerrainData> data_;
    std::unique_ptr<const TerrainSource> source_;
    std::shared_future<BlockPos> spawn_;
};

// The generator that a new world with this seed would have. For tests and benchmarks.
Result<GeneratorPtr> load_generator(uint64_t seed, TerrainType type = TerrainType::noise);

} // namespace farvox::server
