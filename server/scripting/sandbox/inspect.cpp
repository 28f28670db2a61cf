#include "server/scripting/sandbox/inspect.hpp"

#include "server/scripting/sandbox/library.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int64_t steps_per_inspected_value = 40;
constexpr int slots_for_a_level = 8;

bool is_identifier(std::string_view text) {
    const auto is_letter = [](char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); };
    const auto is_part = [&](char byte) { return is_letter(byte) || byte == '_' || (byte >= '0' && byte <= '9'); };
    return !text.empty() && (is_letter(text[0]) || text[0] == '_') && std::ranges::all_of(text, is_part);
}

class Inspector {
public:
    Inspector(lua_State* lua, size_t most_bytes) : lua_(lua), most_bytes_(most_bytes) {}

    // The value at the top of the stack, which it pops.
    void write() { // NOLINT(misc-no-recursion): each level adds to the text, which is bounded
        charge(lua_, steps_per_inspected_value);
        luaL_checkstack(lua_, slots_for_a_level, nullptr);
        const int value = lua_gettop(lua_);
        if (!lua_istable(lua_, value) || luaL_getmetafield(lua_, value, "__tostring") != LUA_TNIL) {
            const char* quote = lua_type(lua_, value) == LUA_TSTRING ? "\"" : "";
            text.append(quote).append(push_as_text(lua_, value).substr(0, most_bytes_)).append(quote);
        } else if (std::ranges::count(open_, lua_topointer(lua_, value)) > 0) {
            text += "{...}"; // it contains itself
        } else {
            open_.push_back(lua_topointer(lua_, value));
            write_table(value);
            open_.pop_back();
        }
        lua_settop(lua_, value - 1);
    }

    std::string text;

private:
    void write_table(int table) { // NOLINT(misc-no-recursion)
        const lua_Integer count = push_sorted_keys(lua_, table);
        text += '{';
        for (lua_Integer place = 1; place <= count; ++place) {
            text += place > 1 ? ", " : " ";
            if (text.size() >= most_bytes_) {
                text += "...";
                break;
            }
            lua_rawgeti(lua_, -1, place);
            write_key(place);
            lua_rawget(lua_, table);
            write();
        }
        text += count > 0 ? " }" : "}";
    }

    // The key at the top of the stack, unless it goes without saying at that place.
    void write_key(lua_Integer place) { // NOLINT(misc-no-recursion)
        if (lua_type(lua_, -1) == LUA_TSTRING && is_identifier(string_at(lua_, -1).substr(0, most_bytes_))) {
            text.append(string_at(lua_, -1).substr(0, most_bytes_)).append(" = ");
        } else if (lua_isinteger(lua_, -1) == 0 || lua_tointeger(lua_, -1) != place) {
            text += '[';
            lua_pushvalue(lua_, -1);
            write();
            text += "] = ";
        }
    }

    lua_State* lua_;
    size_t most_bytes_;
    std::vector<const void*> open_;
};

// Of the two values at the top of the stack, which it pops.
bool pop_and_compare(lua_State* lua, int depth) { // NOLINT(misc-no-recursion): bounded by mod_table_depth
    charge(lua, steps_per_inspected_value);
    luaL_checkstack(lua, slots_for_a_level, nullptr);
    const int right = lua_gettop(lua);
    const int left = right - 1;
    bool is_equal = lua_rawequal(lua, left, right) != 0;
    if (!is_equal && lua_istable(lua, left) && lua_istable(lua, right)) {
        if (depth == limits::mod_table_depth) {
            luaL_error(lua, "tables nest more than %d deep, or one contains itself", limits::mod_table_depth);
        }
        const lua_Integer count = push_sorted_keys(lua, right);
        is_equal = push_sorted_keys(lua, left) == count;
        const int keys = lua_gettop(lua);
        for (lua_Integer place = 1; place <= count && is_equal; ++place) {
            for (const int table : {left, right}) {
                lua_rawgeti(lua, keys, place);
                lua_rawget(lua, table);
            }
            is_equal = pop_and_compare(lua, depth + 1);
        }
    }
    lua_settop(lua, left - 1);
    return is_equal;
}

} // namespace

std::string inspect_value(lua_State* lua, int index, size_t most_bytes) {
    Inspector inspector(lua, most_bytes);
    lua_pushvalue(lua, index);
    inspector.write();
    return std::move(inspector.text);
}

bool are_deeply_equal(lua_State* lua, int left, int right) {
    right = lua_absindex(lua, right);
    lua_pushvalue(lua, left);
    lua_pushvalue(lua, right);
    return pop_and_compare(lua, 0);
}

} // namespace farvox::server
