// Open sea over a level bed of sand, which lies around an imported world. Its top block of water is y = -1.
#pragma once

#include "server/terrain/terrain_data.hpp"
#include "server/terrain/terrain_source.hpp"

namespace farvox::server {

// It has the colours and the bed of the data's first biome of the sea, and rock all the way down.
class SeaSource final : public TerrainSource {
public:
    // Exactly the chunk under the surface.
    static constexpr int depth_blocks = chunk_size;

    SeaSource(const TerrainData& data, const BlockRegistry& blocks);

    Column column(ColumnKey key, ChunkRange buried) const override;
    ChunkPtr chunk(ChunkKey key) const override;
    BlockPos spawn() const override { return {0, 0, 0}; }

    static StateId bed_of(const TerrainData& data);

private:
    ChunkPtr rock_;
    std::array<Column, max_level + 1> columns_; // by level
};

} // namespace farvox::server
