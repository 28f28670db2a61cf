// Reads the [[sound]] recipes in the mods' sounds/*.toml.
#pragma once

#include "common/asset/asset.hpp"
#include "server/content/mods/mod.hpp"

#include <span>

namespace farvox::server {

// One asset for each, so that they are found by name. They are offered to clients as one.
Result<std::vector<Asset>> load_sound_recipes(std::span<const ModPtr> mods);

} // namespace farvox::server
