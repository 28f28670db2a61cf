// A mod's own Lua files, from the copy in memory, and the `require` that runs them.
#pragma once

#include "server/content/mods/mod.hpp"

#include <lua.h>

namespace farvox::server {

// Compiles them all, so that a mistake in any shows at once, and sets the global `require`. It raises Lua errors.
void open_lua_files(lua_State* lua, const Mod& mod);

// Runs a file such as "main.lua", if there is one.
void run_lua_file(lua_State* lua, std::string_view path);

} // namespace farvox::server
