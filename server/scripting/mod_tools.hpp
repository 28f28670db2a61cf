// What `farvox-server mod` does with a mod's code. Each prints its results, and fails with the reason.
#pragma once

#include "server/content/mods/mod.hpp"

namespace farvox::server {

// Writes a mod that works, named after the folder, with the type definitions for an editor.
Result<> write_starter_mod(const Path& folder);

// For these two, `mods` has the mod and those that it depends on. They run in a flat world that is thrown away.
Result<> check_mod_code(const ModSet& mods);

// Runs each case of each file in the mod's tests/ whose name, or whose file's, has `filter` in it.
Result<> run_mod_tests(const ModSet& mods, const Mod& mod, std::string_view filter);

// The reference of the API in Markdown, and its definitions for lua-language-server.
std::string api_reference();
std::string api_types();

} // namespace farvox::server
