// The default terrain: continents, mountains, rivers, biomes and caves, from the seed.
#pragma once

#include "server/terrain/terrain.hpp"
#include "server/terrain/terrain_source.hpp"

#include <memory>
#include <mutex>
#include <vector>

namespace farvox::server {

class ColumnMaker;

class NoiseSource final : public TerrainSource {
public:
    NoiseSource(uint64_t seed, const TerrainData& data, RegistryPtr registry);
    ~NoiseSource() override;

    // Most of the cost of a chunk is its column's, so the last few columns' makers are kept for their buried chunks.
    Column column(ColumnKey key, ChunkRange buried) const override;
    ChunkPtr chunk(ChunkKey key) const override;

    // Dry, level, in the open and with a view to the north. Each call searches for some milliseconds.
    BlockPos spawn() const override;

    const Places& places() const override;

private:
    struct KeptMaker {
        ColumnKey key;
        std::unique_ptr<ColumnMaker> maker;
    };

    // It is the caller's alone until it is kept again.
    std::unique_ptr<ColumnMaker> take_maker(ColumnKey key) const;
    void keep_maker(ColumnKey key, std::unique_ptr<ColumnMaker> maker) const;

    Terrain terrain_;
    mutable std::mutex mutex_;
    mutable std::vector<KeptMaker> makers_; // the last to be used comes last
};

} // namespace farvox::server
