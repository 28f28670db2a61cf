// Looks into tables, for `print` and for tests.
#pragma once

#include "server/scripting/sandbox/sandbox.hpp"

#include <string>

namespace farvox::server {

// A value as it would be written in Lua, such as `{ 1, name = "ada" }`. It is cut short after about `most_bytes`.
std::string inspect_value(lua_State* lua, int index, size_t most_bytes);

// Whether two values are equal, or are tables that hold equal values under the same keys.
bool are_deeply_equal(lua_State* lua, int left, int right);

} // namespace farvox::server
