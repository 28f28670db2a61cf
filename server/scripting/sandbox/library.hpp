// Lua's standard library as mods get it: with no way out, no loop that goes uncharged, and nothing that differs between
// runs.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include <cstdint>
#include <string_view>

namespace farvox::server {

void open_library(lua_State* lua, int64_t random_seed);

// Replacements for functions of the globals, `math`, `string` and `table`. Each list ends with a null entry.
extern const luaL_Reg math_functions[];
extern const luaL_Reg ordered_iteration[];
extern const luaL_Reg pattern_functions[];
extern const luaL_Reg table_functions[];

// Pushes what `tostring` gives, which has a serial number where Lua's has an address.
std::string_view push_as_text(lua_State* lua, int index);

// Pushes a list of the keys of a table, in the order of `pairs`, and gives their number.
lua_Integer push_sorted_keys(lua_State* lua, int table);

} // namespace farvox::server
