// Finds the mods of a world, and reads each into memory.
#pragma once

#include "server/content/mods/mod.hpp"

#include <set>

namespace farvox::server {

// Where a world's mods lie. The server only reads it.
Path mods_folder(const Path& world_folder);

// Checks mod.toml, and nothing else that the files hold. `folder` may also be one that only wraps the mod's own.
Result<ModPtr> read_mod(const Path& folder);

// The game's assets.
Result<ModPtr> read_base_mod();

// The base game, and each mod in `folder`, which need not exist. Only a mistake in the base game is an error.
Result<ModSet> find_mods_in(const Path& folder, const std::set<std::string>& disabled = {});

// Those in the world's mods_folder, less those that are switched off.
Result<ModSet> find_mods(const Path& world_folder);

// For a tool that works on one mod: the base game, the mod's dependencies from among the folders in `others` (by
// default those beside it), and the mod, which comes last. Fails if any of them does.
Result<ModSet> find_mod_with_dependencies(const Path& folder, const std::optional<Path>& others = std::nullopt);

// The names in the world's disabled-mods.txt.
Result<std::set<std::string>> read_disabled_mods(const Path& world_folder);
Result<> write_disabled_mods(const Path& world_folder, const std::set<std::string>& names);

} // namespace farvox::server
