// string.find, match, gmatch and gsub, as Lua's manual describes them, on the matcher that can be stopped.

#include "server/scripting/sandbox/library.hpp"
#include "server/scripting/sandbox/pattern.hpp"
#include "server/scripting/sandbox/sandbox.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr size_t no_match_yet = SIZE_MAX;

struct TextSpan {
    size_t start = 0;
    size_t end = 0;

    std::string_view in(std::string_view text) const { return text.substr(start, end - start); }
};

// The argument counts from 1, or back from the end. The offset may lie past the end.
size_t start_offset(lua_State* lua, int argument, std::string_view text) {
    const lua_Integer place = luaL_optinteger(lua, argument, 1);
    const lua_Integer offset = place > 0 ? place - 1 : place == 0 ? 0 : std::ssize(text) + place;
    return static_cast<size_t>(std::max<lua_Integer>(offset, 0));
}

// A match may not end where the one before it did.
std::optional<TextSpan> next_match(Pattern& pattern, std::string_view text, size_t from, size_t last_end) {
    for (size_t start = from; start <= text.size() && (start == from || !pattern.is_anchored()); ++start) {
        if (const std::optional<size_t> end = pattern.match(text, start); end && *end != last_end) {
            return TextSpan{start, *end};
        }
    }
    return std::nullopt;
}

std::optional<TextSpan> find_plain(lua_State* lua, std::string_view text, std::string_view wanted, size_t from) {
    for (size_t start = from; start <= text.size() && wanted.size() <= text.size() - start; ++start) {
        const bool may_match = wanted.empty() || text[start] == wanted[0];
        charge(lua, may_match ? 1 + std::ssize(wanted) / 16 : static_cast<int64_t>(start % 4 == 0));
        if (may_match && text.substr(start).starts_with(wanted)) {
            return TextSpan{start, start + wanted.size()};
        }
    }
    return std::nullopt;
}

void push_capture(lua_State* lua, std::string_view text, const Pattern::Capture& capture) {
    if (capture.is_position) {
        lua_pushinteger(lua, static_cast<lua_Integer>(capture.start) + 1);
    } else {
        push_string(lua, TextSpan{capture.start, capture.end}.in(text));
    }
}

// A pattern with no captures gives the whole match, if that is passed.
int push_captures(lua_State* lua, const Pattern& pattern, std::string_view text, std::optional<TextSpan> whole) {
    if (pattern.captures().empty() && whole) {
        push_string(lua, whole->in(text));
        return 1;
    }
    luaL_checkstack(lua, limits::mod_pattern_captures, nullptr);
    for (const Pattern::Capture& capture : pattern.captures()) {
        push_capture(lua, text, capture);
    }
    return static_cast<int>(pattern.captures().size());
}

int push_place(lua_State* lua, std::optional<TextSpan> found) {
    if (!found) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, static_cast<lua_Integer>(found->start) + 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(found->end));
    return 2;
}

int find_pattern(lua_State* lua) {
    const std::string_view text = string_at(lua, 1);
    const std::string_view wanted = string_at(lua, 2);
    const size_t from = start_offset(lua, 3, text);
    charge(lua, std::ssize(wanted));
    if (lua_toboolean(lua, 4) != 0 || wanted.find_first_of("^$*+?.([%-") == std::string_view::npos) {
        return push_place(lua, find_plain(lua, text, wanted, from));
    }
    Pattern pattern(lua, wanted);
    const std::optional<TextSpan> found = next_match(pattern, text, from, no_match_yet);
    const int pushed = push_place(lua, found);
    return pushed + (found ? push_captures(lua, pattern, text, std::nullopt) : 0);
}

int match_pattern(lua_State* lua) {
    const std::string_view text = string_at(lua, 1);
    Pattern pattern(lua, string_at(lua, 2));
    const std::optional<TextSpan> found = next_match(pattern, text, start_offset(lua, 3, text), no_match_yet);
    return found ? push_captures(lua, pattern, text, found) : push_place(lua, found);
}

// Its upvalues are the text, the pattern, where to go on, and where the last match ended.
int next_of_matches(lua_State* lua) {
    const auto offset = [&](int upvalue) { return static_cast<size_t>(lua_tointeger(lua, lua_upvalueindex(upvalue))); };
    const std::string_view text = string_at(lua, lua_upvalueindex(1));
    Pattern pattern(lua, string_at(lua, lua_upvalueindex(2)), false);
    const std::optional<TextSpan> found = next_match(pattern, text, offset(3), offset(4));
    if (!found) {
        return 0;
    }
    for (const int upvalue : {3, 4}) {
        lua_pushinteger(lua, static_cast<lua_Integer>(found->end));
        lua_replace(lua, lua_upvalueindex(upvalue));
    }
    return push_captures(lua, pattern, text, found);
}

int iterate_matches(lua_State* lua) {
    const size_t from = start_offset(lua, 3, string_at(lua, 1));
    string_at(lua, 2);
    lua_settop(lua, 2);
    lua_pushinteger(lua, static_cast<lua_Integer>(from));
    lua_pushinteger(lua, static_cast<lua_Integer>(no_match_yet));
    lua_pushcclosure(lua, next_of_matches, 4);
    return 1;
}

// Of gsub's arguments.
constexpr int replacement = 3;

void append_bounded(lua_State* lua, std::string& result, std::string_view more) {
    if (result.size() + more.size() > limits::mod_string_bytes) {
        luaL_error(lua, "string.gsub: a string has at most %d bytes", static_cast<int>(limits::mod_string_bytes));
    }
    charge(lua, 1 + std::ssize(more) / 32);
    result += more;
}

void append_template(lua_State* lua, std::string& result, const Pattern& pattern, std::string_view text,
                     TextSpan found) {
    std::string_view rest = string_at(lua, replacement);
    for (size_t escape = rest.find('%'); escape != std::string_view::npos; escape = rest.find('%')) {
        append_bounded(lua, result, rest.substr(0, escape));
        const char code = escape + 1 < rest.size() ? rest[escape + 1] : '\0';
        if (code == '%') {
            lua_pushliteral(lua, "%");
        } else if (code == '0' || (code == '1' && pattern.captures().empty())) {
            push_string(lua, found.in(text));
        } else if (code >= '1' && code <= '9' && code - '1' < std::ssize(pattern.captures())) {
            push_capture(lua, text, pattern.captures()[static_cast<size_t>(code - '1')]);
        } else {
            luaL_error(lua, "invalid use of '%%' in replacement string");
        }
        append_bounded(lua, result, string_at(lua, -1));
        lua_pop(lua, 1);
        rest.remove_prefix(escape + 2);
    }
    append_bounded(lua, result, rest);
}

// From a function or a table. If that gives nothing, the match stays.
void append_looked_up(lua_State* lua, std::string& result, const Pattern& pattern, std::string_view text,
                      TextSpan found) {
    constexpr int64_t steps_per_lookup = 20;
    charge(lua, steps_per_lookup);
    const int top = lua_gettop(lua);
    lua_pushvalue(lua, replacement);
    const int captures = push_captures(lua, pattern, text, found);
    if (lua_istable(lua, replacement)) {
        lua_pop(lua, captures - 1);
        lua_gettable(lua, replacement);
    } else {
        lua_call(lua, captures, 1);
    }
    if (lua_toboolean(lua, -1) != 0 && lua_isstring(lua, -1) == 0) {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
    append_bounded(lua, result, lua_toboolean(lua, -1) != 0 ? string_at(lua, -1) : found.in(text));
    lua_settop(lua, top);
}

int replace_matches(lua_State* lua) {
    const std::string_view text = string_at(lua, 1);
    Pattern pattern(lua, string_at(lua, 2));
    const bool is_template = lua_isstring(lua, replacement) != 0;
    luaL_argexpected(lua, is_template || lua_istable(lua, replacement) || lua_isfunction(lua, replacement), replacement,
                     "string/function/table");
    const lua_Integer most =
        std::min(luaL_optinteger(lua, 4, LUA_MAXINTEGER), pattern.is_anchored() ? 1 : LUA_MAXINTEGER);

    std::string result;
    size_t copied = 0;
    lua_Integer count = 0;
    for (; count < most; ++count) {
        const std::optional<TextSpan> found = next_match(pattern, text, copied, count == 0 ? no_match_yet : copied);
        if (!found) {
            break;
        }
        append_bounded(lua, result, TextSpan{copied, found->start}.in(text));
        (is_template ? append_template : append_looked_up)(lua, result, pattern, text, *found);
        copied = found->end;
    }
    append_bounded(lua, result, text.substr(copied));
    push_string(lua, result);
    lua_pushinteger(lua, count);
    return 2;
}

} // namespace

const luaL_Reg pattern_functions[] = {
    {"find", find_pattern}, {"gmatch", iterate_matches}, {"gsub", replace_matches}, {"match", match_pattern}, {}};

} // namespace farvox::server
