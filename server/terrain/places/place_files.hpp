// Reads the files in places/ of every mod as one.
#pragma once

#include "server/terrain/terrain_data.hpp"

namespace farvox::server::placing {

Result<std::shared_ptr<const PlaceBook>> read_place_book(const TerrainMods& mods, const BlockRegistry& blocks,
                                                         std::span<const BiomeData> biomes);

} // namespace farvox::server::placing
