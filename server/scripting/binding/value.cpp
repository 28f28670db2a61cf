#include "server/scripting/binding/value.hpp"

#include "server/scripting/binding/conversions.hpp"

#include <charconv>

namespace farvox::server {
namespace {

constexpr char key_mark = '#';
constexpr int64_t steps_per_stored_value = 40;

std::string pop_stored_key(lua_State* lua) {
    const bool is_number = lua_isinteger(lua, -1) != 0;
    if (!is_number && lua_type(lua, -1) != LUA_TSTRING) {
        throw_mismatch(lua, -1, "keys that are strings or whole numbers");
    }
    const auto key = pop_value<std::string>(lua, [] { return ""; });
    return is_number || key.starts_with(key_mark) ? key_mark + key : key;
}

void push_stored_key(lua_State* lua, std::string_view key) {
    const bool is_marked = key.starts_with(key_mark);
    key.remove_prefix(is_marked ? 1 : 0);
    lua_Integer number = 0;
    if (is_marked && std::from_chars(key.begin(), key.end(), number).ec == std::errc()) {
        lua_pushinteger(lua, number);
    } else {
        push_string(lua, key);
    }
}

Value read_stored_table(lua_State* lua, int index) {
    const TableLevel level(lua);
    const lua_Integer count = push_sorted_keys(lua, index);
    const int keys = lua_gettop(lua);
    bool is_list = true;
    for (lua_Integer place = 1; place <= count && is_list; ++place, lua_pop(lua, 1)) {
        is_list = lua_rawgeti(lua, keys, place) == LUA_TNUMBER && lua_tointeger(lua, -1) == place;
    }

    Value table = is_list ? Value::array() : Value::object();
    for (lua_Integer place = 1; place <= count; ++place) {
        lua_rawgeti(lua, keys, place);
        lua_pushvalue(lua, -1);
        if (is_list) {
            lua_rawget(lua, index);
            table.push_back(pop_value<Value>(lua, [&] { return fmt::format("[{}]", place); }));
            lua_pop(lua, 1);
        } else {
            const std::string key = pop_stored_key(lua);
            lua_rawget(lua, index);
            table[key] = pop_value<Value>(lua, [&] { return "." + key; });
        }
    }
    lua_pop(lua, 1);
    return table;
}

} // namespace

Value LuaType<Value>::read(lua_State* lua, int index) {
    charge(lua, steps_per_stored_value);
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return nullptr;
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, index) != 0;
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) != 0 ? Value(lua_tointeger(lua, index)) : Value(lua_tonumber(lua, index));
    case LUA_TSTRING:
        return read_value<std::string>(lua, index);
    case LUA_TTABLE:
        return read_stored_table(lua, index);
    default:
        throw_mismatch(lua, index, "nil, a boolean, a number, a string or a table of those");
    }
}

void LuaType<Value>::push(lua_State* lua, const Value& value) {
    charge(lua, steps_per_stored_value / 2);
    if (value.is_boolean()) {
        push_value(lua, value.get<bool>());
    } else if (value.is_number_float()) {
        lua_pushnumber(lua, value.get<double>());
    } else if (value.is_number()) {
        lua_pushinteger(lua, value.get<lua_Integer>());
    } else if (value.is_string()) {
        push_string(lua, value.get_ref<const std::string&>());
    } else if (value.is_array()) {
        push_value(lua, value.get_ref<const Value::array_t&>());
    } else if (value.is_object()) {
        const TableLevel level(lua);
        lua_createtable(lua, 0, static_cast<int>(value.size()));
        for (const auto& [key, element] : value.get_ref<const Value::object_t&>()) {
            push_stored_key(lua, key);
            push(lua, element);
            lua_rawset(lua, -3);
        }
    } else {
        lua_pushnil(lua);
    }
}

} // namespace farvox::server
