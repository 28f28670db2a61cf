// Which source a world's terrain has. The choice is one of the world's terrain files, and is kept with them.
#pragma once

#include "server/terrain/terrain_files.hpp"

#include <array>

namespace farvox::server {

enum class TerrainType : uint8_t { noise, flat, empty };

// As users write them, by TerrainType.
constexpr auto terrain_type_names = std::to_array<std::string_view>({"default", "flat", "void"});

constexpr std::string_view terrain_name(TerrainType type) {
    return terrain_type_names[static_cast<size_t>(type)];
}

// The default has no file. The others have no places, and lose the files of those.
void store_terrain_type(TerrainType type, TerrainFiles& files);
Result<TerrainType> stored_terrain_type(const TerrainFiles& files);

} // namespace farvox::server
