// Finds the loot tables and creatures that a mod's places name and no mod has, before a new world keeps the mistake.
#pragma once

#include "server/content/content.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

Result<> check_spots(const TerrainData& terrain, const Content& content);

} // namespace farvox::server
