// Free-form data of a mod: nil, booleans, numbers, strings, and tables of those.
#pragma once

#include "server/scripting/binding/lua_type.hpp"

#include <nlohmann/json.hpp>

namespace farvox::server {

// It comes back to Lua as it was. A string may hold any bytes, and a number may be infinite. A table whose keys are 1
// to N, or that is empty, is an array. Any other is an object, where the key 5 is written "#5" and the key "#5" is
// "##5".
using Value = nlohmann::json;

template <>
struct LuaType<Value> {
    static Value read(lua_State* lua, int index);
    static void push(lua_State* lua, const Value& value);
    static bool fits(lua_State* /*lua*/, int /*index*/) { return true; }
    static std::string name(TypeBook& /*book*/) { return "any"; }
};

} // namespace farvox::server
