// The functions of `table` that loop, charged for each element. They pass over metamethods, whose work would not be
// counted, and `sort` is stable, so that it repeats.

#include "server/scripting/sandbox/library.hpp"
#include "server/scripting/sandbox/sandbox.hpp"

#include <algorithm>
#include <numeric>

namespace farvox::server {
namespace {

constexpr int64_t steps_per_element = 2;
constexpr int64_t steps_per_comparison = 12;

lua_Integer length_of_list(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return static_cast<lua_Integer>(std::min<lua_Unsigned>(lua_rawlen(lua, 1), LUA_MAXINTEGER - 1));
}

// Charges for the elements from `first` to `last`, and gives their number.
lua_Integer charge_for_range(lua_State* lua, lua_Integer first, lua_Integer last) {
    if (last < first) {
        return 0;
    }
    const lua_Unsigned span = static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first);
    const auto count = static_cast<lua_Integer>(std::min<lua_Unsigned>(span, INT32_MAX)) + 1;
    charge(lua, count * steps_per_element);
    return count;
}

// From the table that is the first argument to the one at `target`, which may be the same.
void move_elements(lua_State* lua, lua_Integer first, lua_Integer last, int target, lua_Integer to) {
    const lua_Integer count = charge_for_range(lua, first, last);
    luaL_argcheck(lua, count == 0 || to <= LUA_MAXINTEGER - count + 1, 4, "destination wrap around");
    for (lua_Integer step = 0; step < count; ++step) {
        const lua_Integer offset = to > first ? count - 1 - step : step;
        lua_rawgeti(lua, 1, first + offset);
        lua_rawseti(lua, target, to + offset);
    }
}

int move_range(lua_State* lua) {
    const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    move_elements(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3), target, luaL_checkinteger(lua, 4));
    lua_pushvalue(lua, target);
    return 1;
}

int insert_element(lua_State* lua) {
    const lua_Integer length = length_of_list(lua);
    if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3) {
        return luaL_error(lua, "table.insert takes a list and a value, or a list, a position and a value");
    }
    const lua_Integer place = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : length + 1;
    luaL_argcheck(lua, place >= 1 && place <= length + 1, 2, "position out of bounds");
    if (place <= length) {
        move_elements(lua, place, length, 1, place + 1);
    }
    lua_rawseti(lua, 1, place);
    return 0;
}

int remove_element(lua_State* lua) {
    const lua_Integer length = length_of_list(lua);
    const lua_Integer place = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, place == length || (place >= 1 && place <= length + 1), 2, "position out of bounds");
    lua_rawgeti(lua, 1, place);
    if (place < length) {
        move_elements(lua, place + 1, length, 1, place);
    }
    lua_pushnil(lua);
    lua_rawseti(lua, 1, std::max(place, length));
    return 1;
}

int unpack_range(lua_State* lua) {
    const lua_Integer first = luaL_optinteger(lua, 2, 1);
    const lua_Integer count = charge_for_range(lua, first, luaL_optinteger(lua, 3, length_of_list(lua)));
    luaL_checkstack(lua, static_cast<int>(count), "too many results to unpack");
    for (lua_Integer offset = 0; offset < count; ++offset) {
        lua_rawgeti(lua, 1, first + offset);
    }
    return static_cast<int>(count);
}

int concatenate(lua_State* lua) {
    const std::string_view separator = lua_isnoneornil(lua, 2) ? "" : string_at(lua, 2);
    const lua_Integer first = luaL_optinteger(lua, 3, 1);
    const lua_Integer count = charge_for_range(lua, first, luaL_optinteger(lua, 4, length_of_list(lua)));
    std::string text;
    for (lua_Integer offset = 0; offset < count && text.size() <= limits::mod_string_bytes; ++offset) {
        lua_rawgeti(lua, 1, first + offset);
        if (lua_isstring(lua, -1) == 0) {
            return luaL_error(lua, "table.concat: element %I is a %s", first + offset, luaL_typename(lua, -1));
        }
        text.append(offset > 0 ? separator : "").append(string_at(lua, -1));
        lua_pop(lua, 1);
    }
    if (text.size() > limits::mod_string_bytes) {
        return luaL_error(lua, "table.concat: a string has at most %d bytes",
                          static_cast<int>(limits::mod_string_bytes));
    }
    push_string(lua, text);
    return 1;
}

// A merge sort of places in a copy of the list. It ends whatever the comparison answers, which std::sort may not.
int sort_list(lua_State* lua) {
    constexpr int copy = 3;
    const lua_Integer count = charge_for_range(lua, 1, length_of_list(lua));
    const bool has_comparison = !lua_isnoneornil(lua, 2);
    if (has_comparison) {
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    }
    lua_settop(lua, 2);
    lua_createtable(lua, static_cast<int>(count), 0);
    move_elements(lua, 1, count, copy, 1);

    const auto is_less = [&](int left, int right) {
        lua_pushvalue(lua, 2);
        const bool is_text = lua_rawgeti(lua, copy, left) == LUA_TSTRING;
        charge(lua, steps_per_comparison + (is_text ? static_cast<int64_t>(lua_rawlen(lua, -1) / 8) : 0));
        lua_rawgeti(lua, copy, right);
        if (has_comparison) {
            lua_call(lua, 2, 1);
        }
        const bool less = (has_comparison ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT)) != 0;
        lua_settop(lua, copy);
        return less;
    };
    std::vector<int> order(static_cast<size_t>(count));
    std::vector<int> merged(order.size());
    std::iota(order.begin(), order.end(), 1);
    for (lua_Integer width = 1; width < count; width *= 2, order.swap(merged)) {
        for (lua_Integer start = 0; start < count; start += 2 * width) {
            const auto middle = order.begin() + std::min(start + width, count);
            const auto end = order.begin() + std::min(start + 2 * width, count);
            std::merge(order.begin() + start, middle, middle, end, merged.begin() + start, is_less);
        }
    }
    for (lua_Integer place = 0; const int from : order) {
        lua_rawgeti(lua, copy, from);
        lua_rawseti(lua, 1, ++place);
    }
    return 0;
}

} // namespace

const luaL_Reg table_functions[] = {{"concat", concatenate},
                                    {"insert", insert_element},
                                    {"move", move_range},
                                    {"remove", remove_element},
                                    {"sort", sort_list},
                                    {"unpack", unpack_range},
                                    {}};

} // namespace farvox::server
