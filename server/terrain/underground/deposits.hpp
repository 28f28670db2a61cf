// Ores in the rock, and crystals on the floors of caves. Each deposit lies within one chunk.
#pragma once

#include "common/voxel/chunk.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

// Whether a chunk of level 0 at this height can hold any ore.
bool ores_reach(const UndergroundData& data, int32_t chunk_y);

void add_ores(uint64_t seed, const UndergroundData& data, ChunkKey key, Cells& cells);

// Only below the height `below`, which keeps them from under the open sky.
void add_crystals(uint64_t seed, const UndergroundData& data, ChunkKey key, int32_t below, Cells& cells);

} // namespace farvox::server
