#include "server/scripting/sandbox/library.hpp"

#include "server/scripting/sandbox/sandbox.hpp"

#include <lualib.h>

#include <algorithm>

namespace farvox::server {
namespace {

// A coroutine starts with a fresh count, so making one has to cost more than it could run uncounted.
constexpr int64_t steps_per_coroutine = 300;
constexpr int64_t steps_per_unwinding = 600; // an error or a yield is a C++ exception
constexpr int64_t steps_per_format = 40;

// Goes on as Lua's own function, which a wrapper has as its upvalue. That function must have no upvalue itself.
int call_original(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

// For a function that reads all of its first argument and allocates nothing.
int charge_by_length(lua_State* lua) {
    if (lua_type(lua, 1) == LUA_TSTRING) {
        charge(lua, static_cast<int64_t>(lua_rawlen(lua, 1) / 4));
    }
    return call_original(lua);
}

int charge_by_results(lua_State* lua) {
    const int results = call_original(lua);
    charge(lua, results);
    return results;
}

int repeat_string(lua_State* lua) {
    const auto piece =
        static_cast<double>(string_at(lua, 1).size() + (lua_isnoneornil(lua, 3) ? 0 : string_at(lua, 3).size()));
    const lua_Integer times = std::max<lua_Integer>(luaL_checkinteger(lua, 2), 0);
    if (piece * static_cast<double>(times - 1) > limits::mod_string_bytes) {
        return luaL_error(lua, "string.rep: a string has at most %d bytes", static_cast<int>(limits::mod_string_bytes));
    }
    charge(lua, times);
    return call_original(lua);
}

int format_string(lua_State* lua) {
    const std::string_view format = string_at(lua, 1);
    charge(lua, static_cast<int64_t>(format.size()) + steps_per_format * lua_gettop(lua));
    for (size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
        at = format.find_first_not_of("0123456789.-+ #", at + 1);
        luaL_argcheck(lua, at >= format.size() || format[at] != 'p', 1, "mods see no addresses, so there is no %p");
        at = std::min(at, format.size());
    }
    for (int index = 2; index <= lua_gettop(lua); ++index) {
        if (lua_type(lua, index) > LUA_TSTRING) {
            push_as_text(lua, index);
            lua_replace(lua, index);
        }
    }
    return call_original(lua);
}

int to_string(lua_State* lua) {
    luaL_checkany(lua, 1);
    charge(lua, steps_per_format);
    push_as_text(lua, 1);
    return 1;
}

// Finalisers run with no hook. Lua looks for one only here, so adding it later does nothing.
int set_metatable(lua_State* lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2, "mods cannot use __gc");
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

int call_protected(lua_State* lua) {
    const int results = call_original(lua);
    charge(lua, lua_toboolean(lua, -results) != 0 ? 0 : steps_per_unwinding);
    return results;
}

int resume_coroutine(lua_State* lua) {
    charge(lua, steps_per_unwinding);
    return call_original(lua);
}

// The handler of an error that the hook raised would run with no hook.
int handle_unless_spent(lua_State* lua) {
    if (!Sandbox::of(lua).is_spent()) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, lua_gettop(lua) - 1, 1);
    }
    return 1;
}

int call_with_handler(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_spent, 1);
    lua_replace(lua, 2);
    return call_protected(lua);
}

// With no argument, Lua's would take the time.
int seed_random(lua_State* lua) {
    luaL_checkany(lua, 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 0);
    return 0;
}

int create_coroutine(lua_State* lua) {
    charge(lua, steps_per_coroutine);
    return call_original(lua);
}

// Its upvalues are coroutine.resume and the coroutine.
int resume_wrapped(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    const int results = resume_coroutine(lua);
    return lua_toboolean(lua, -results) != 0 ? results - 1 : lua_error(lua);
}

// Lua's own closes the variables of a coroutine that failed, with no hook if the hook made it fail.
int wrap_coroutine(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    charge(lua, steps_per_coroutine);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_State* coroutine = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);
    lua_pushcclosure(lua, resume_wrapped, 2);
    return 1;
}

// These three work on the table at the top of the stack.

void open_table(lua_State* lua, const char* name, lua_CFunction open) {
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, name);
}

void remove_fields(lua_State* lua, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
}

// The wrapper's upvalue is the function of that name, or of the name `original`.
void wrap_field(lua_State* lua, const char* name, lua_CFunction wrapper, const char* original = nullptr) {
    lua_getfield(lua, -1, original != nullptr ? original : name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
}

} // namespace

std::string_view push_as_text(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_type(lua, index) <= LUA_TSTRING) {
        luaL_tolstring(lua, index, nullptr);
    } else if (luaL_callmeta(lua, index, "__tostring") == 0) {
        const bool is_named = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
        lua_pushfstring(lua, "%s: %I", is_named ? lua_tostring(lua, -1) : luaL_typename(lua, index),
                        static_cast<lua_Integer>(Sandbox::serial_of(lua, index)));
        if (is_named) {
            lua_remove(lua, -2);
        }
    } else if (lua_type(lua, -1) != LUA_TSTRING) {
        luaL_error(lua, "__tostring must return a string");
    }
    return string_at(lua, -1);
}

void open_library(lua_State* lua, int64_t random_seed) {
    open_table(lua, LUA_GNAME, luaopen_base);
    remove_fields(lua, {"collectgarbage", "dofile", "load", "loadfile", "print", "warn"});
    luaL_setfuncs(lua, ordered_iteration, 0);
    wrap_field(lua, "pcall", call_protected);
    wrap_field(lua, "setmetatable", set_metatable);
    wrap_field(lua, "tonumber", charge_by_length);
    wrap_field(lua, "tostring", to_string);
    wrap_field(lua, "xpcall", call_with_handler);

    open_table(lua, LUA_STRLIBNAME, luaopen_string);
    remove_fields(lua, {"dump", "pack", "packsize", "unpack"});
    luaL_setfuncs(lua, pattern_functions, 0);
    wrap_field(lua, "byte", charge_by_results);
    wrap_field(lua, "format", format_string);
    wrap_field(lua, "rep", repeat_string);

    open_table(lua, LUA_UTF8LIBNAME, luaopen_utf8);
    wrap_field(lua, "codepoint", charge_by_results);
    wrap_field(lua, "len", charge_by_length);
    wrap_field(lua, "offset", charge_by_length);

    open_table(lua, LUA_TABLIBNAME, luaopen_table);
    luaL_setfuncs(lua, table_functions, 0);

    open_table(lua, LUA_COLIBNAME, luaopen_coroutine);
    remove_fields(lua, {"close"});
    wrap_field(lua, "create", create_coroutine);
    wrap_field(lua, "wrap", wrap_coroutine, "resume");
    wrap_field(lua, "resume", resume_coroutine);

    open_table(lua, LUA_MATHLIBNAME, luaopen_math);
    luaL_setfuncs(lua, math_functions, 0);
    wrap_field(lua, "randomseed", seed_random);
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, random_seed);
    lua_call(lua, 1, 0);
}

} // namespace farvox::server
