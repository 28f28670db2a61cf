// The texts of the generator's data files. A world gets its own copy at creation, and keeps it.
#pragma once

#include "common/base/result.hpp"

#include <map>

namespace farvox::server {

// By file name, such as "biomes.toml".
using TerrainFiles = std::map<std::string, std::string>;

// The game's assets/terrain, for a new world.
Result<TerrainFiles> load_terrain_files();

} // namespace farvox::server
