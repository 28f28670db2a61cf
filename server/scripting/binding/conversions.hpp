// The LuaType of booleans, numbers, text, enums, positions, and the standard containers of those.
#pragma once

#include "common/voxel/coords.hpp"
#include "server/scripting/binding/lua_type.hpp"
#include "server/scripting/sandbox/library.hpp"

#include <glm/vec3.hpp>

#include <limits>
#include <span>
#include <variant>

namespace farvox::server {

int64_t read_integer(lua_State* lua, int index, int64_t min, int64_t max);
size_t read_choice(lua_State* lua, int index, std::span<const std::string_view> choices);
std::string name_of_choices(std::span<const std::string_view> choices);

// The length of a table whose keys are 1 to that.
lua_Integer read_list_length(lua_State* lua, int index);

// Puts brackets around a union or a function, so that [] or ? can follow.
std::string as_one_term(const std::string& type);

template <>
struct LuaType<bool> {
    static bool read(lua_State* lua, int index);
    static void push(lua_State* lua, bool value) { lua_pushboolean(lua, static_cast<int>(value)); }
    static bool fits(lua_State* lua, int index) { return lua_isboolean(lua, index); }
    static std::string name(TypeBook& /*book*/) { return "boolean"; }
};

template <std::integral T>
struct LuaType<T> {
    static T read(lua_State* lua, int index) {
        constexpr auto max = std::min<uint64_t>(std::numeric_limits<T>::max(), INT64_MAX);
        return static_cast<T>(read_integer(lua, index, std::numeric_limits<T>::min(), static_cast<int64_t>(max)));
    }
    static void push(lua_State* lua, T value) { lua_pushinteger(lua, static_cast<lua_Integer>(value)); }
    static bool fits(lua_State* lua, int index) { return lua_type(lua, index) == LUA_TNUMBER; }
    static std::string name(TypeBook& /*book*/) { return "integer"; }
};

// It reads only finite numbers.
template <>
struct LuaType<double> {
    static double read(lua_State* lua, int index);
    static void push(lua_State* lua, double value) { lua_pushnumber(lua, value); }
    static bool fits(lua_State* lua, int index) { return lua_type(lua, index) == LUA_TNUMBER; }
    static std::string name(TypeBook& /*book*/) { return "number"; }
};

template <>
struct LuaType<float> : LuaType<double> {
    static float read(lua_State* lua, int index);
};

// Any bytes, or a number as Lua prints it. The view is good for an argument, until the binding returns.
template <>
struct LuaType<std::string_view> {
    static std::string_view read(lua_State* lua, int index);
    static void push(lua_State* lua, std::string_view value) { push_string(lua, value); }
    static bool fits(lua_State* lua, int index) { return lua_isstring(lua, index) != 0; }
    static std::string name(TypeBook& /*book*/) { return "string"; }
};

template <>
struct LuaType<std::string> : LuaType<std::string_view> {
    static std::string read(lua_State* lua, int index) { return std::string(read_value<std::string_view>(lua, index)); }
};

// An enum is one of the strings that `lua_names(T)`, in its namespace, lists in the order of its values.
template <typename T>
    requires requires(T value) { lua_names(value); }
struct LuaType<T> {
    static constexpr auto names = lua_names(T());

    static T read(lua_State* lua, int index) { return static_cast<T>(read_choice(lua, index, names)); }
    static void push(lua_State* lua, T value) { push_string(lua, names.at(static_cast<size_t>(value))); }
    static bool fits(lua_State* lua, int index) { return lua_type(lua, index) == LUA_TSTRING; }
    static std::string name(TypeBook& /*book*/) { return name_of_choices(names); }
};

// Both are a table of x, y and z, whose other keys do not count. Read as a BlockPos, it is rounded down, and must lie
// in the world.
template <>
struct LuaType<glm::dvec3> {
    static glm::dvec3 read(lua_State* lua, int index);
    static void push(lua_State* lua, const glm::dvec3& value);
    static bool fits(lua_State* lua, int index) { return lua_istable(lua, index); }
    static std::string name(TypeBook& book);
};

template <>
struct LuaType<BlockPos> : LuaType<glm::dvec3> {
    static BlockPos read(lua_State* lua, int index);
    static void push(lua_State* lua, BlockPos value);
};

template <typename T>
struct LuaType<std::optional<T>> {
    static std::optional<T> read(lua_State* lua, int index) {
        std::optional<T> value;
        if (!lua_isnoneornil(lua, index)) {
            value.emplace(read_value<T>(lua, index));
        }
        return value;
    }
    static void push(lua_State* lua, const std::optional<T>& value) {
        value ? push_value(lua, *value) : lua_pushnil(lua);
    }
    static std::string name(TypeBook& book) { return as_one_term(LuaType<T>::name(book)) + "?"; }
};

template <typename T>
struct LuaType<std::vector<T>> {
    static std::vector<T> read(lua_State* lua, int index) {
        const TableLevel level(lua);
        std::vector<T> values;
        for (lua_Integer place = 1, length = read_list_length(lua, index); place <= length; ++place) {
            lua_rawgeti(lua, index, place);
            values.push_back(pop_value<T>(lua, [&] { return fmt::format("[{}]", place); }));
        }
        return values;
    }
    static void push(lua_State* lua, const std::vector<T>& values) {
        const TableLevel level(lua);
        charge(lua, std::ssize(values) * steps_per_value);
        lua_createtable(lua, static_cast<int>(values.size()), 0);
        for (lua_Integer place = 0; const T& value : values) {
            push_value(lua, value);
            lua_rawseti(lua, -2, ++place);
        }
    }
    static bool fits(lua_State* lua, int index) { return lua_istable(lua, index); }
    static std::string name(TypeBook& book) { return as_one_term(LuaType<T>::name(book)) + "[]"; }
};

template <typename Key, typename T, typename Less>
struct LuaType<std::map<Key, T, Less>> {
    static std::map<Key, T, Less> read(lua_State* lua, int index) {
        if (!fits(lua, index)) {
            throw_mismatch(lua, index, "a table");
        }
        const TableLevel level(lua);
        std::map<Key, T, Less> values;
        for (lua_Integer place = 1, count = push_sorted_keys(lua, index); place <= count; ++place) {
            lua_rawgeti(lua, -1, place);
            lua_pushvalue(lua, -1);
            const Key key = pop_value<Key>(lua, [] { return " (a key)"; });
            lua_rawget(lua, index);
            values.emplace(key, pop_value<T>(lua, [&] { return fmt::format(".{}", key); }));
        }
        lua_pop(lua, 1);
        return values;
    }
    static void push(lua_State* lua, const std::map<Key, T, Less>& values) {
        const TableLevel level(lua);
        charge(lua, std::ssize(values) * 2 * steps_per_value);
        lua_createtable(lua, 0, static_cast<int>(values.size()));
        for (const auto& [key, value] : values) {
            push_value(lua, key);
            push_value(lua, value);
            lua_rawset(lua, -3);
        }
    }
    static bool fits(lua_State* lua, int index) { return lua_istable(lua, index); }
    static std::string name(TypeBook& book) {
        return fmt::format("table<{}, {}>", LuaType<Key>::name(book), LuaType<T>::name(book));
    }
};

// It reads the first alternative that fits, so numbers go before text.
template <typename... Alternatives>
struct LuaType<std::variant<Alternatives...>> {
    using Variant = std::variant<Alternatives...>;

    static Variant read(lua_State* lua, int index) {
        std::optional<Variant> value;
        const auto attempt = [&]<typename T>(std::in_place_type_t<T> type) {
            if (!value && LuaType<T>::fits(lua, index)) {
                value.emplace(type, read_value<T>(lua, index));
            }
        };
        (attempt(std::in_place_type<Alternatives>), ...);
        if (!value) {
            TypeBook book;
            throw_mismatch(lua, index, name(book));
        }
        return *std::move(value);
    }
    static void push(lua_State* lua, const Variant& value) {
        std::visit([&](const auto& alternative) { push_value(lua, alternative); }, value);
    }
    static bool fits(lua_State* lua, int index) { return (LuaType<Alternatives>::fits(lua, index) || ...); }
    static std::string name(TypeBook& book) {
        std::string names;
        ((names += "|" + as_one_term(LuaType<Alternatives>::name(book))), ...);
        return names.substr(1);
    }
};

// What a function returns: nothing, one value, or a tuple for several.
template <typename T>
struct LuaResults {
    static constexpr int count = 1;
    static T read(lua_State* lua, int first) { return read_value<T>(lua, first); }
    static void push(lua_State* lua, const T& value) { push_value(lua, value); }
    static std::vector<std::string> names(TypeBook& book) { return {LuaType<T>::name(book)}; }
};

template <>
struct LuaResults<void> {
    static constexpr int count = 0;
    static std::vector<std::string> names(TypeBook& /*book*/) { return {}; }
};

template <typename... Parts>
struct LuaResults<std::tuple<Parts...>> {
    static constexpr int count = sizeof...(Parts);
    static std::tuple<Parts...> read(lua_State* lua, int first) {
        return [&]<int... offset>(std::integer_sequence<int, offset...>) {
            return std::tuple<Parts...>{read_value<Parts>(lua, first + offset)...};
        }(std::make_integer_sequence<int, count>());
    }
    static void push(lua_State* lua, const std::tuple<Parts...>& values) {
        std::apply([&](const Parts&... value) { (push_value(lua, value), ...); }, values);
    }
    static std::vector<std::string> names(TypeBook& book) { return {LuaType<Parts>::name(book)...}; }
};

// An error is raised in the mod.
template <typename T>
struct LuaResults<Result<T>> : LuaResults<T> {
    static void push(lua_State* lua, const Result<T>& result) {
        if (!result) {
            throw ScriptError{result.error().message};
        }
        if constexpr (!std::is_void_v<T>) {
            LuaResults<T>::push(lua, *result);
        }
    }
};

} // namespace farvox::server
