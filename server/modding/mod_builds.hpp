// The files of other games in a mod's structures/ folder.
#pragma once

#include "common/formats/foreign_build.hpp"
#include "server/content/mods/mod.hpp"

namespace farvox::server {

// `name` is such as "tower.schem".
Result<ForeignBuild> read_mod_build(const Mod& mod, std::string_view name);

// Fails unless each can be read, and all of them together are within the limit.
Result<> check_mod_builds(const Mod& mod);

} // namespace farvox::server
