// `pairs` and `next` in an order that repeats. Lua's own follows hashes, which it seeds from addresses and the clock.
// Numbers come first, rising; then strings, by their bytes; then false and true; then objects, as they were made.

#include "server/scripting/sandbox/library.hpp"
#include "server/scripting/sandbox/sandbox.hpp"

#include <algorithm>
#include <bit>
#include <compare>

namespace farvox::server {
namespace {

constexpr int64_t steps_per_key = 6;
constexpr size_t compared_bytes_per_step = 64;

struct TableKey {
    int rank = 0;
    double number = 0;
    lua_Integer whole = 0; // tells apart the integers that round to one double, and holds booleans and serials
    std::string_view text; // good while the key is in its table

    auto operator<=>(const TableKey&) const = default;
};

TableKey key_at(lua_State* lua, int index) {
    switch (const int type = lua_type(lua, index)) {
    case LUA_TNUMBER:
        return {0, lua_tonumber(lua, index), lua_isinteger(lua, index) != 0 ? lua_tointeger(lua, index) : 0};
    case LUA_TSTRING:
        return {1, 0, 0, string_at(lua, index)};
    case LUA_TBOOLEAN:
        return {2, 0, lua_toboolean(lua, index)};
    default:
        return {type, 0, static_cast<lua_Integer>(Sandbox::serial_of(lua, index))};
    }
}

int64_t cost_of(const TableKey& key) {
    return steps_per_key + static_cast<int64_t>(key.text.size() / compared_bytes_per_step);
}

// Its upvalues are the table, its sorted keys, and how many of them have been visited.
int next_sorted(lua_State* lua) {
    for (lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++place) {
        charge(lua, steps_per_key);
        if (lua_rawgeti(lua, lua_upvalueindex(2), place) == LUA_TNIL) {
            return 1;
        }
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(lua, place);
            lua_replace(lua, lua_upvalueindex(3));
            return 2;
        }
        lua_pop(lua, 2); // it was removed on the way
    }
}

int sorted_pairs(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_sorted, 3);
    return 1;
}

// It looks at every key, so a loop over a large table is for `pairs`.
int least_key_after(lua_State* lua) {
    constexpr int least_key = 3;
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, least_key);
    const TableKey after = lua_isnil(lua, 2) ? TableKey{.rank = -1} : key_at(lua, 2);
    std::optional<TableKey> least;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        const TableKey key = key_at(lua, -2);
        charge(lua, cost_of(key));
        if (key > after && (!least || key < *least)) {
            least = key;
            lua_copy(lua, -2, least_key);
        }
    }
    if (!least) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushvalue(lua, least_key);
    lua_rawget(lua, 1);
    return 2;
}

} // namespace

lua_Integer push_sorted_keys(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    std::vector<std::pair<TableKey, lua_Integer>> keys; // each with its place in the unsorted list
    int64_t cost = 0;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
        keys.emplace_back(key_at(lua, -2), keys.size() + 1);
        cost += cost_of(keys.back().first);
        charge(lua, steps_per_key);
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -3, keys.back().second);
    }
    const auto is_number = [](const auto& key) { return key.first.rank == 0; };
    if (std::ranges::all_of(keys, is_number) && std::ranges::is_sorted(keys)) {
        return std::ssize(keys);
    }

    charge(lua, cost * static_cast<int64_t>(std::bit_width(keys.size())) / 2);
    std::ranges::sort(keys);
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    for (lua_Integer place = 0; const auto& [key, unsorted_place] : keys) {
        lua_rawgeti(lua, -2, unsorted_place);
        lua_rawseti(lua, -2, ++place);
    }
    lua_remove(lua, -2);
    return std::ssize(keys);
}

const luaL_Reg ordered_iteration[] = {{"next", least_key_after}, {"pairs", sorted_pairs}, {}};

} // namespace farvox::server
