// A world of nothing but air.
#pragma once

#include "server/terrain/terrain_source.hpp"

namespace farvox::server {

class VoidSource final : public TerrainSource {
public:
    Column column(ColumnKey key, ChunkRange /*buried*/) const override { return empty_column(key); }
    ChunkPtr chunk(ChunkKey /*key*/) const override { return share(Chunk(air)); }

    // The rules lay a platform for a player who would have nowhere to stand.
    BlockPos spawn() const override { return {0, 0, 0}; }
};

} // namespace farvox::server
