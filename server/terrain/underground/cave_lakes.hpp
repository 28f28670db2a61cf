// Lakes under the ground, each in a domed chamber with a shore.
#pragma once

#include "server/terrain/underground/cave_regions.hpp"

namespace farvox::server {

// No block of a lake's chamber or basin is further than this above or below its surface.
constexpr int cave_lake_reach = 16;

// Whether a chunk of level 0 at this height can hold a part of one.
bool cave_lakes_reach(const CaveLakeData& lakes, int32_t chunk_y);

// Comes after the caves. Below the water's surface a basin of rock closes those that cross it, so the water is at rest
// by construction, and above it they lead in.
void add_cave_lake(uint64_t seed, const TerrainData& data, ChunkKey key, const Surface& surface, CaveRegions& regions,
                   Hollows& hollows, Cells& cells);

} // namespace farvox::server
