// Reads the mods' particles.toml.
#pragma once

#include "common/asset/asset.hpp"
#include "server/content/mods/mod.hpp"

#include <span>

namespace farvox::server {

// `assets` has the textures.
Result<std::vector<Asset>> load_particles(std::span<const ModPtr> mods, std::span<const Asset> assets);

} // namespace farvox::server
