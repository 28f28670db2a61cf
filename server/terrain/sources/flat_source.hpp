// Level ground with nothing on it, whose top block is y = -1.
#pragma once

#include "server/terrain/terrain_data.hpp"
#include "server/terrain/terrain_source.hpp"

namespace farvox::server {

// It has the top and the soil of the data's first biome, and rock all the way down.
class FlatSource final : public TerrainSource {
public:
    explicit FlatSource(const TerrainData& data);

    Column column(ColumnKey key, ChunkRange buried) const override;
    ChunkPtr chunk(ChunkKey key) const override;
    BlockPos spawn() const override { return {0, 0, 0}; }

private:
    RecordPtr record_;
    std::array<ChunkPtr, max_level + 1> surfaces_; // by level
    ChunkPtr rock_;
};

} // namespace farvox::server
