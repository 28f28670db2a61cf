// Ores in the rock, and crystals on the floors of caves. Each deposit lies within one chunk.
#pragma once

#include "server/terrain/land/surface.hpp"
#include "server/terrain/noise/dice.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

Dice dice_for(uint64_t seed, std::string_view purpose, ChunkKey key);

// Whether a chunk of level 0 at this height can hold any ore.
bool ores_reach(const UndergroundData& data, int32_t chunk_y);

void add_ores(uint64_t seed, const UndergroundData& data, ChunkKey key, const Surface& surface, Cells& cells);

// Only below the height `below`, which keeps them from under the open sky.
void add_crystals(uint64_t seed, const UndergroundData& data, ChunkKey key, const Surface& surface, int32_t below,
                  Cells& cells);

} // namespace farvox::server
