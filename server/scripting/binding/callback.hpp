// A mod's function that the engine keeps, and calls with typed arguments under the mod's budget.
#pragma once

#include "server/scripting/binding/handles.hpp"
#include "server/scripting/script.hpp"

#include <algorithm>

namespace farvox::server {

// Keeps a Lua value alive, for no longer than its script lives. Copies share it.
class LuaReference {
public:
    LuaReference() = default;
    LuaReference(lua_State* lua, int index);

    // Null if it is empty, or its script has stopped.
    std::shared_ptr<Script> script() const;

    // Only in its own script.
    void push(lua_State* lua) const;

private:
    struct Slot;

    std::shared_ptr<const Slot> slot_;
};

// The names of a callback's parameters, as "player, args".
template <size_t Size>
struct ParameterNames {
    constexpr ParameterNames(const char (&names)[Size]) { std::copy_n(names, Size, text); }

    char text[Size]{};
};

std::string name_of_function(std::string_view parameters, const std::vector<std::string>& types,
                             const std::vector<std::string>& results);

// Pops a function, and gives the file and line where it starts.
std::string pop_place_of_function(lua_State* lua);

// The player that a value is, or has as its `player`, by name; empty for any other value.
template <typename T>
std::string_view causer_in(const T& value) {
    if constexpr (requires { value.causer(); }) {
        return value.causer();
    } else if constexpr (requires { value->causer(); }) {
        return value ? value->causer() : std::string_view();
    } else if constexpr (requires { value.player; }) {
        return causer_in(value.player);
    } else {
        return {};
    }
}

template <typename Signature, ParameterNames Names = "">
class Callback;

// `Returned` is void, a type or a tuple; nil is an error unless that is a std::optional.
template <typename Returned, typename... Arguments, ParameterNames Names>
class Callback<Returned(Arguments...), Names> {
public:
    Callback() = default;
    explicit Callback(LuaReference function) : function_(std::move(function)) {}

    // Null if there is no function, or its mod has been reloaded or switched off.
    std::shared_ptr<Script> script() const { return function_.script(); }
    explicit operator bool() const { return script() != nullptr; }
    const LuaReference& function() const { return function_; }

    // A failure has been logged and shown to the admins, so most callers drop it. What the function does is put down to
    // the first player among the arguments, or else to whoever caused the call in progress.
    Result<Returned> operator()(const Arguments&... arguments) const {
        std::string_view causer;
        ((causer = causer.empty() ? causer_in(arguments) : causer), ...);
        return caused_by(causer, arguments...);
    }

    Result<Returned> caused_by(std::string_view player, const Arguments&... arguments) const {
        const LuaReference function = function_; // the call may destroy this callback
        const std::shared_ptr<Script> owner = function.script();
        if (!owner) {
            return fail("the mod has stopped");
        }
        Result<Returned> result = Error();
        FARVOX_TRY(owner->call(player, [&](lua_State* lua) {
            function.push(lua);
            (push_value(lua, arguments), ...);
            lua_call(lua, sizeof...(Arguments), LuaResults<Returned>::count);
            if constexpr (std::is_void_v<Returned>) {
                result = {};
            } else {
                result = read_results(lua, function);
            }
        }));
        return result;
    }

private:
    static Returned read_results(lua_State* lua, const LuaReference& function) {
        try {
            return LuaResults<Returned>::read(lua, 1);
        } catch (ScriptError& error) {
            function.push(lua);
            throw_error("{}: what this function returned{}: {}", pop_place_of_function(lua), error.path, error.message);
        }
    }

    LuaReference function_;
};

template <typename Returned, typename... Arguments, ParameterNames Names>
struct LuaType<Callback<Returned(Arguments...), Names>> {
    static Callback<Returned(Arguments...), Names> read(lua_State* lua, int index) {
        if (!fits(lua, index)) {
            throw_mismatch(lua, index, "a function");
        }
        return Callback<Returned(Arguments...), Names>(LuaReference(lua, index));
    }
    static bool fits(lua_State* lua, int index) { return lua_isfunction(lua, index); }
    static std::string name(TypeBook& book) {
        return name_of_function(Names.text, {LuaType<Arguments>::name(book)...}, LuaResults<Returned>::names(book));
    }
};

} // namespace farvox::server
