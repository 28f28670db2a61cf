// How a C++ type crosses into Lua and back, and how the reference writes it.
#pragma once

#include "common/base/result.hpp"
#include "server/scripting/sandbox/sandbox.hpp"

#include <fmt/format.h>

#include <map>

namespace farvox::server {

// What a binding or a conversion throws. The mod gets it as a Lua error, with the place of its call.
struct ScriptError {
    std::string message;
    std::string path; // to the field at fault, such as ".rows[2].text"
};

template <typename... Args>
[[noreturn]] void throw_error(fmt::format_string<Args...> format, Args&&... args) {
    throw ScriptError{fmt::format(format, std::forward<Args>(args)...)};
}

template <typename T>
T or_throw(Result<T> result) {
    if (!result) {
        throw ScriptError{result.error().message};
    }
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}

// Throws "expected WANTED, got ...".
[[noreturn]] void throw_mismatch(lua_State* lua, int index, std::string_view wanted);

// The named types that bindings use, as the reference lists them.
struct TypeBook {
    struct Field {
        std::string name;
        std::string type;
        std::string doc;
    };

    struct Record {
        std::string doc;
        std::vector<Field> fields;
    };

    std::map<std::string, Record> records;
};

// A specialisation has those of these that make sense for its type:
//     static T read(lua_State*, int index);      throws ScriptError; the index is absolute
//     static void push(lua_State*, const T&);
//     static bool fits(lua_State*, int index);   whether a variant should try to read this alternative
//     static std::string name(TypeBook&);        as lua-language-server writes it
// One that reads nil has a name that ends in "?". conversions.hpp and records.hpp have the general ones.
template <typename T>
struct LuaType;

template <typename T>
void push_value(lua_State* lua, const T& value) {
    LuaType<T>::push(lua, value);
}

template <typename T>
T read_value(lua_State* lua, int index) {
    return LuaType<T>::read(lua, lua_absindex(lua, index));
}

// Reads and pops the top of the stack. `place()` gives its part of the path, should it be wrong.
template <typename T, typename Place>
T pop_value(lua_State* lua, const Place& place) {
    try {
        T value = read_value<T>(lua, -1);
        lua_pop(lua, 1);
        return value;
    } catch (ScriptError& error) {
        error.path.insert(0, place());
        throw;
    }
}

constexpr int64_t steps_per_value = 8;

// Held while a table is read or pushed. It bounds nesting, and so catches a table that contains itself.
class TableLevel {
public:
    explicit TableLevel(lua_State* lua);
    TableLevel(const TableLevel&) = delete;
    TableLevel& operator=(const TableLevel&) = delete;
    ~TableLevel() { --depth_; }

private:
    int& depth_;
};

} // namespace farvox::server
