// The default terrain: continents, mountains, rivers, biomes and caves, from the seed.
#pragma once

#include "server/terrain/terrain.hpp"
#include "server/terrain/terrain_source.hpp"

namespace farvox::server {

class NoiseSource final : public TerrainSource {
public:
    NoiseSource(uint64_t seed, const TerrainData& data, RegistryPtr registry);

    // Most of the cost of a chunk is its column's, so buried ones are cheaper here than one by one.
    Column column(ColumnKey key, ChunkRange buried) const override;
    ChunkPtr chunk(ChunkKey key) const override;

    // Dry, level, in the open and with a view to the north. Each call searches for some milliseconds.
    BlockPos spawn() const override;

    const Places& places() const override;

private:
    Terrain terrain_;
};

} // namespace farvox::server
