// Decodes the files in a mod's sounds/.
#pragma once

#include "common/asset/asset.hpp"
#include "server/content/mods/mod.hpp"

namespace farvox::server {

// "step.ogg", "step.1.ogg" and "step.2.ogg" are takes of the one sound `step`.
Result<std::vector<Asset>> load_sounds(const Mod& mod);

} // namespace farvox::server
