// The untouched world, as a pure function of seed, version, data and key.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "common/voxel/column.hpp"
#include "server/terrain/terrain_files.hpp"

namespace farvox::server {

// New worlds get this version and keep it. A change to the code that changes any cell needs a new one.
constexpr uint32_t generator_version = 1;

// What a world fixes at its creation.
struct TerrainRecipe {
    uint64_t seed = 0;
    uint32_t version = generator_version;
    TerrainFiles files;
};

struct PlacedState {
    BlockPos pos;
    StateId state = air;
};

struct Terrain;
class Generator;

using GeneratorPtr = std::shared_ptr<const Generator>;

// Immutable, so any number of threads may use it at once. Keys must be in the world.
class Generator {
public:
    // Fails on a mistake in the data and on a version that this program does not have.
    static Result<GeneratorPtr> create(const TerrainRecipe& recipe, RegistryPtr registry);

    // Finds the mistakes in data that create() would, in far less time.
    static Result<> check(const TerrainFiles& files, const BlockRegistry& registry);

    explicit Generator(std::shared_ptr<const Terrain> terrain) : terrain_(std::move(terrain)) {}

    // The record, and every chunk that is not air from the floor up. The floor is the chunk of the lowest ground.
    Column column(ColumnKey key) const;

    // Any chunk: buried, in the column, or air. Never null.
    ChunkPtr chunk(ChunkKey key) const;

    // One chunk for each of `ys`. Most of the cost of a chunk is its column's, so ask for them together.
    std::vector<ChunkPtr> chunks(ColumnKey key, std::span<const int32_t> ys) const;

    // The column, with its buried chunks from `bottom` to `top` as well.
    Column column_with_buried(ColumnKey key, int32_t bottom, int32_t top) const;

    // The cell at the feet of a new player: dry, level, in the open and with a view to the north. Each call searches
    // for some milliseconds.
    BlockPos spawn() const;

    // The blocks of a variant of a feature in features.toml, relative to its root and from the ground up, for a sapling
    // to grow into. None if the world has no such feature.
    std::vector<PlacedState> feature(std::string_view name, uint64_t variant) const;

    // What the numbers in a record stand for.
    std::vector<Biome> biomes() const;

    const RegistryPtr& registry() const;

    // A hash of the seed, the version, the data and the registry's numbers: of all that decides the result.
    uint64_t fingerprint() const;

private:
    std::shared_ptr<const Terrain> terrain_;
};

// The generator that a new world with this seed would have. For tests and benchmarks.
Result<GeneratorPtr> load_generator(uint64_t seed);

} // namespace farvox::server
