// Finds a good place for new players.
#pragma once

#include "server/terrain/terrain.hpp"

namespace farvox::server {

BlockPos find_spawn(const Terrain& terrain);

} // namespace farvox::server
