#include "server/scripting/binding/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace farvox::server {
namespace {

constexpr std::array<const char*, 3> axis_keys{"x", "y", "z"};
constexpr int slots_for_a_table = 8;

// Such as `the number 1.5`, `"stone"`, `a Player` or `nil`.
std::string describe_value(lua_State* lua, int index) {
    constexpr size_t bytes_shown = 40;
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return "nil";
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, index) != 0 ? "true" : "false";
    case LUA_TNUMBER:
        return fmt::format("the number {}", lua_tonumber(lua, index));
    case LUA_TSTRING:
        return fmt::format("\"{}\"", string_at(lua, index).substr(0, bytes_shown));
    case LUA_TUSERDATA:
        luaL_getmetafield(lua, index, "__name");
        return fmt::format("a {}", string_at(lua, -1));
    default:
        return fmt::format("a {}", luaL_typename(lua, index));
    }
}

template <typename Number>
void push_vector(lua_State* lua, const std::array<Number, 3>& parts) {
    lua_createtable(lua, 0, 3);
    for (size_t axis = 0; axis < parts.size(); ++axis) {
        push_value(lua, parts[axis]);
        lua_setfield(lua, -2, axis_keys[axis]);
    }
}

} // namespace

void throw_mismatch(lua_State* lua, int index, std::string_view wanted) {
    throw_error("expected {}, got {}", wanted, describe_value(lua, index));
}

TableLevel::TableLevel(lua_State* lua) : depth_(Sandbox::of(lua).table_depth) {
    if (depth_ >= limits::mod_table_depth) {
        throw_error("tables nest more than {} deep, or one contains itself", limits::mod_table_depth);
    }
    luaL_checkstack(lua, slots_for_a_table, nullptr);
    charge(lua, steps_per_value);
    ++depth_;
}

int64_t read_integer(lua_State* lua, int index, int64_t min, int64_t max) {
    int is_whole = 0;
    const lua_Integer value = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
    if (is_whole == 0) {
        throw_mismatch(lua, index, "a whole number");
    }
    if (value < min || value > max) {
        throw_mismatch(lua, index, fmt::format("a whole number from {} to {}", min, max));
    }
    return value;
}

size_t read_choice(lua_State* lua, int index, std::span<const std::string_view> choices) {
    const bool is_text = lua_type(lua, index) == LUA_TSTRING;
    const auto found = is_text ? std::ranges::find(choices, string_at(lua, index)) : choices.end();
    if (found == choices.end()) {
        throw_mismatch(lua, index, fmt::format("one of {}", fmt::join(choices, ", ")));
    }
    return static_cast<size_t>(found - choices.begin());
}

std::string name_of_choices(std::span<const std::string_view> choices) {
    return fmt::format("\"{}\"", fmt::join(choices, "\"|\""));
}

lua_Integer read_list_length(lua_State* lua, int index) {
    if (!lua_istable(lua, index)) {
        throw_mismatch(lua, index, "a list");
    }
    lua_Integer count = 0;
    lua_Integer last = 0;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1), ++count) {
        charge(lua, 2 * steps_per_value);
        if (lua_isinteger(lua, -2) == 0 || lua_tointeger(lua, -2) < 1) {
            throw_error("expected a list, got a table with other keys; a list of one is written {{ {{...}} }}");
        }
        last = std::max(last, lua_tointeger(lua, -2));
    }
    if (last != count) {
        throw_error("the list has a nil before its element {}", last);
    }
    return count;
}

std::string as_one_term(const std::string& type) {
    const bool is_compound = type.starts_with("fun(") || type.ends_with('?') ||
                             (type.find('|') != std::string::npos && !type.ends_with('>') && !type.ends_with(")[]"));
    return is_compound ? "(" + type + ")" : type;
}

bool LuaType<bool>::read(lua_State* lua, int index) {
    if (!fits(lua, index)) {
        throw_mismatch(lua, index, "true or false");
    }
    return lua_toboolean(lua, index) != 0;
}

double LuaType<double>::read(lua_State* lua, int index) {
    if (!fits(lua, index) || !std::isfinite(lua_tonumber(lua, index))) {
        throw_mismatch(lua, index, fits(lua, index) ? "a finite number" : "a number");
    }
    return lua_tonumber(lua, index);
}

float LuaType<float>::read(lua_State* lua, int index) {
    constexpr double most = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(read_value<double>(lua, index), -most, most));
}

std::string_view LuaType<std::string_view>::read(lua_State* lua, int index) {
    if (!fits(lua, index)) {
        throw_mismatch(lua, index, "a string");
    }
    const std::string_view text = string_at(lua, index);
    charge(lua, std::ssize(text) / 4); // so that whoever takes it may copy and check it
    return text;
}

glm::dvec3 LuaType<glm::dvec3>::read(lua_State* lua, int index) {
    if (!fits(lua, index)) {
        throw_mismatch(lua, index, "a position, such as { x = 0, y = 10, z = 0 }");
    }
    std::optional<TableLevel> level; // tells the bindings that an __index calls where they are
    if (lua_getmetatable(lua, index) != 0) {
        lua_pop(lua, 1);
        level.emplace(lua);
    }
    glm::dvec3 value{0};
    for (int axis = 0; const char* key : axis_keys) {
        if (lua_getfield(lua, index, key) == LUA_TNIL && lua_rawlen(lua, index) > 0) {
            throw_error("a position is no list; write {{ x = 0, y = 10, z = 0 }}");
        }
        value[axis++] = pop_value<double>(lua, [&] { return fmt::format(".{}", key); });
    }
    return value;
}

void LuaType<glm::dvec3>::push(lua_State* lua, const glm::dvec3& value) {
    push_vector(lua, std::array{value.x, value.y, value.z});
}

std::string LuaType<glm::dvec3>::name(TypeBook& book) {
    book.records["Vector"] = {"A place or a direction. Where a block is meant, each part is rounded down.",
                              {{"x", "number", "east"}, {"y", "number", "up"}, {"z", "number", "south"}}};
    return "Vector";
}

BlockPos LuaType<BlockPos>::read(lua_State* lua, int index) {
    const auto place = read_value<glm::dvec3>(lua, index);
    const auto cell = [](double part) {
        return static_cast<int32_t>(std::floor(std::clamp<double>(part, INT32_MIN, INT32_MAX)));
    };
    const BlockPos pos{cell(place.x), cell(place.y), cell(place.z)};
    if (!in_world(pos)) {
        throw_error("{} {} {} is outside the world", place.x, place.y, place.z);
    }
    return pos;
}

void LuaType<BlockPos>::push(lua_State* lua, BlockPos value) {
    push_vector(lua, std::array{value.x, value.y, value.z});
}

} // namespace farvox::server
