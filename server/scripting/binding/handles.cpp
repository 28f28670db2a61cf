#include "server/scripting/binding/handles.hpp"

#include "common/base/text.hpp"
#include "server/scripting/binding/api.hpp"

namespace farvox::server {
namespace {

// The only kind of userdata that a mod ever sees.
struct HandleBlock {
    uint64_t serial = 0;
    HandleValue handle;
};

// In a handle's metatable, which the registry holds under the address of its type.
constexpr lua_Integer known_handles = 1;

// A table with weak keys has a finalised handle until the next collection, so the handle has to stay well-formed.
int empty_handle(lua_State* lua) {
    static_cast<HandleBlock*>(lua_touserdata(lua, 1))->handle.value.reset();
    return 0;
}

// For one that has the property `name`.
int name_handle(lua_State* lua) {
    lua_getfield(lua, 1, "name");
    lua_pushfstring(lua, "%s: %s", handle_at(lua, 1)->type->name, lua_tostring(lua, -1));
    return 1;
}

// Its upvalues are the tables of methods and of properties.
int index_handle(lua_State* lua) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
        return 1;
    }
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(2)) != LUA_TNIL) {
        const auto& property = *static_cast<const Binding*>(lua_touserdata(lua, -1));
        lua_settop(lua, 1);
        return call_binding(lua, property);
    }
    const RecordName& type = *handle_at(lua, 1)->type;
    const std::string key(push_as_text(lua, 2).substr(0, limits::mod_pattern_bytes));
    return luaL_error(lua, "a %s has no '%s'%s", type.name, key.c_str(), the_api().suggest(type.name, key).c_str());
}

int refuse_assignment(lua_State* lua) {
    return luaL_error(lua, "a %s's properties can only be read; its methods change it", handle_at(lua, 1)->type->name);
}

void push_metatable(lua_State* lua, const RecordName& type) {
    luaL_checkstack(lua, LUA_MINSTACK / 2, nullptr);
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &type) != LUA_TNIL) {
        return;
    }
    lua_pop(lua, 1);
    const luaL_Reg metamethods[] = {{"__gc", empty_handle}, {"__newindex", refuse_assignment}, {}};
    luaL_newlib(lua, metamethods);
    for (const char* key : {"__name", "__metatable"}) {
        lua_pushstring(lua, type.name);
        lua_setfield(lua, -2, key);
    }

    lua_newtable(lua);
    lua_newtable(lua);
    for (const Binding& binding : the_api().bindings()) {
        if (binding.owner == type.name && binding.kind == Binding::Kind::method) {
            push_binding(lua, binding);
            lua_setfield(lua, -3, binding.name.c_str());
        } else if (binding.owner == type.name) {
            lua_pushlightuserdata(lua, const_cast<Binding*>(&binding));
            lua_setfield(lua, -2, binding.name.c_str());
        }
    }
    if (lua_getfield(lua, -1, "name") != LUA_TNIL) {
        lua_pushcfunction(lua, name_handle);
        lua_setfield(lua, -5, "__tostring");
    }
    lua_pop(lua, 1);
    lua_pushcclosure(lua, index_handle, 2);
    lua_setfield(lua, -2, "__index");

    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_rawseti(lua, -2, known_handles);

    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &type);
}

} // namespace

bool push_known_handle(lua_State* lua, const RecordName& type, uint64_t id) {
    push_metatable(lua, type);
    lua_rawgeti(lua, -1, known_handles);
    const bool is_known = lua_rawgeti(lua, -1, static_cast<lua_Integer>(id)) != LUA_TNIL;
    lua_copy(lua, -1, -3);
    lua_pop(lua, is_known ? 2 : 3);
    return is_known;
}

void push_handle(lua_State* lua, HandleValue handle) {
    const std::optional<uint64_t> id = handle.id;
    if (id && push_known_handle(lua, *handle.type, *id)) {
        return;
    }
    push_metatable(lua, *handle.type);
    auto* block = static_cast<HandleBlock*>(Sandbox::of(lua).new_handle(lua, sizeof(HandleBlock), id));
    std::construct_at(&block->handle, std::move(handle));
    lua_pushvalue(lua, -2);
    lua_setmetatable(lua, -2);
    if (id) {
        lua_rawgeti(lua, -2, known_handles);
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, -2, static_cast<lua_Integer>(*id));
        lua_pop(lua, 1);
    }
    lua_remove(lua, -2);
}

const HandleValue& live_handle_at(lua_State* lua, int index) {
    const HandleValue& handle = *handle_at(lua, index);
    if (!handle.value.has_value()) {
        throw_error("that {} was collected, since only a weak table held it", handle.type->name);
    }
    return handle;
}

const HandleValue* handle_at(lua_State* lua, int index) {
    const bool is_handle = lua_type(lua, index) == LUA_TUSERDATA;
    return is_handle ? &static_cast<const HandleBlock*>(lua_touserdata(lua, index))->handle : nullptr;
}

} // namespace farvox::server
