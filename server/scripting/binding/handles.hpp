// The LuaType of a struct that is an object in Lua, with properties and methods (Api::property, Api::method):
//
//     struct EntityHandle {
//         EntityId id;
//
//         static constexpr RecordName lua_handle{"Entity", "Anything in the world that is not a block."};
//         uint64_t lua_id() const { return id; }
//     };
//
// It names its thing by an id, never by a pointer. With lua_id(), the same thing is always the same Lua value, so it
// can be compared and be a table's key. The Lua value holds a copy of the struct that was pushed first.
#pragma once

#include "server/scripting/binding/records.hpp"

#include <any>

namespace farvox::server {

// What every handle holds.
struct HandleValue {
    const RecordName* type = nullptr;
    std::optional<uint64_t> id;
    std::any value;
};

void push_handle(lua_State* lua, HandleValue handle);

// Pushes the handle if the state has it already.
bool push_known_handle(lua_State* lua, const RecordName& type, uint64_t id);

// Null if the value is no handle.
const HandleValue* handle_at(lua_State* lua, int index);
// Of a value that is one. Throws ScriptError if it has been finalised.
const HandleValue& live_handle_at(lua_State* lua, int index);

template <typename T>
    requires requires { T::lua_handle; }
struct LuaType<T> {
    static T read(lua_State* lua, int index) {
        if (!fits(lua, index)) {
            throw_mismatch(lua, index, fmt::format("a {}", T::lua_handle.name));
        }
        return std::any_cast<T>(live_handle_at(lua, index).value);
    }

    static void push(lua_State* lua, const T& value) {
        if constexpr (requires { value.lua_id(); }) {
            if (!push_known_handle(lua, T::lua_handle, value.lua_id())) {
                push_handle(lua, {&T::lua_handle, value.lua_id(), value});
            }
        } else {
            push_handle(lua, {&T::lua_handle, std::nullopt, value});
        }
    }

    static bool fits(lua_State* lua, int index) {
        const HandleValue* handle = handle_at(lua, index);
        return handle != nullptr && handle->type == &T::lua_handle;
    }

    static std::string name(TypeBook& book) {
        book.records[T::lua_handle.name].doc = T::lua_handle.doc;
        return T::lua_handle.name;
    }
};

} // namespace farvox::server
