// Which mods a server has once one of them has been read again.
#pragma once

#include "server/content/mods/mod.hpp"

namespace farvox::server {

// `running`, with the mod `name` as `found` has it: replaced, added with the dependencies that it lacks, or removed if
// it is gone or switched off. Every other mod stays as it was read. Fails if that mod's folder has a mistake, or if a
// mod would be left without a dependency.
Result<ModSet> with_mod_reread(const ModSet& running, const ModSet& found, std::string_view name);

// `mods`, with those of `found` that had failed for want of the mod `name`.
ModSet with_waiting_dependents(ModSet mods, const ModSet& found, std::string_view name);

} // namespace farvox::server
