// Calls between mods. No value is shared: tables are copied, and a function becomes one that calls back across.

#include "server/content/mods/mod_names.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_copied_value = 30;

// A value on its way from one state to another.
struct Parcel {
    using Table = std::vector<std::pair<Parcel, Parcel>>;

    std::variant<std::monostate, bool, int64_t, double, std::string, Table, HandleValue, LuaReference> value;
};

struct ForeignFunction {
    LuaReference function;

    static constexpr RecordName lua_handle{"function", ""};
};

struct Exports {
    std::map<std::string, LuaReference> functions;
};

int call_foreign(lua_State* lua);

Parcel pack_value(lua_State* lua, int index) {
    charge(lua, steps_per_copied_value);
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
        return {};
    case LUA_TBOOLEAN:
        return {lua_toboolean(lua, index) != 0};
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) != 0 ? Parcel{int64_t{lua_tointeger(lua, index)}}
                                              : Parcel{lua_tonumber(lua, index)};
    case LUA_TSTRING:
        return {read_value<std::string>(lua, index)};
    case LUA_TUSERDATA:
        return {live_handle_at(lua, index)};
    case LUA_TFUNCTION:
        return {LuaReference(lua, index)};
    case LUA_TTABLE:
        break;
    default:
        throw_error("a coroutine cannot be passed to another mod");
    }

    const TableLevel level(lua);
    Parcel::Table table;
    for (lua_Integer place = 1, count = push_sorted_keys(lua, index); place <= count; ++place) {
        lua_rawgeti(lua, -1, place);
        Parcel key = pack_value(lua, lua_gettop(lua));
        lua_rawget(lua, index);
        table.emplace_back(std::move(key), pack_value(lua, lua_gettop(lua)));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return {std::move(table)};
}

void push_foreign(lua_State* lua, const LuaReference& function) {
    if (function.script().get() == &Script::of(lua)) {
        function.push(lua);
    } else {
        push_value(lua, ForeignFunction{function});
        lua_pushcclosure(lua, call_foreign, 1);
    }
}

void unpack_value(lua_State* lua, const Parcel& parcel) {
    luaL_checkstack(lua, LUA_MINSTACK / 2, nullptr);
    const auto push = [&]<typename T>(const T& value) {
        if constexpr (std::is_same_v<T, std::monostate>) {
            lua_pushnil(lua);
        } else if constexpr (std::is_same_v<T, Parcel::Table>) {
            lua_newtable(lua);
            for (const auto& [key, element] : value) {
                unpack_value(lua, key);
                unpack_value(lua, element);
                lua_rawset(lua, -3);
            }
        } else if constexpr (std::is_same_v<T, HandleValue>) {
            push_handle(lua, value);
        } else if constexpr (std::is_same_v<T, LuaReference>) {
            push_foreign(lua, value);
        } else {
            push_value(lua, value);
        }
    };
    std::visit(push, parcel.value);
}

std::vector<Parcel> pack_stack(lua_State* lua) {
    luaL_checkstack(lua, LUA_MINSTACK / 2, nullptr);
    std::vector<Parcel> values;
    for (int index = 1; index <= lua_gettop(lua); ++index) {
        values.push_back(pack_value(lua, index));
    }
    return values;
}

int unpack_stack(lua_State* lua, const std::vector<Parcel>& values) {
    for (const Parcel& value : values) {
        unpack_value(lua, value);
    }
    return static_cast<int>(values.size());
}

int call_across(lua_State* lua, const Binding& /*binding*/) {
    const LuaReference function = read_value<ForeignFunction>(lua, lua_upvalueindex(1)).function;
    const std::shared_ptr<Script> callee = function.script();
    if (!callee) {
        throw_error("its mod has been reloaded or switched off");
    }
    std::vector<Parcel> values = pack_stack(lua);
    const auto run_there = [&](lua_State* other) {
        function.push(other);
        lua_call(other, unpack_stack(other, values), LUA_MULTRET);
        values = pack_stack(other);
    };
    or_throw(callee->call({}, run_there, Script::Report::no));
    return unpack_stack(lua, values);
}

int call_foreign(lua_State* lua) {
    static const Binding binding{.owner = "farvox", .name = "mod", .call = call_across};
    return call_binding(lua, binding);
}

int push_exports(lua_State* lua, const Binding& /*binding*/) {
    const auto name = read_value<std::string>(lua, 1);
    const Script& script = Script::of(lua);
    const std::shared_ptr<Script> other = script.dependency(name);
    if (!other) {
        throw_error("{}", script.mod().may_name(name) && name != script.name()
                              ? fmt::format("the mod {} does not run", name)
                              : fmt::format("add \"{}\" to `depends` in mod.toml", name));
    }
    lua_newtable(lua);
    for (const auto& [key, function] : other->state<Exports>().functions) {
        push_foreign(lua, function);
        lua_setfield(lua, -2, key.c_str());
    }
    return 1;
}

int add_export(lua_State* lua, const Binding& /*binding*/) {
    const auto name = read_value<std::string>(lua, 1);
    std::map<std::string, LuaReference>& functions = Script::of(lua).state<Exports>().functions;
    if (functions.size() >= limits::mod_exports || !is_bare_name(name)) {
        throw_error("a mod has at most {} exports, each named with lower-case letters, digits and _",
                    limits::mod_exports);
    }
    functions[name] = read_value<Callback<void()>>(lua, 2).function();
    return 0;
}

} // namespace

void mod_api(Api& api) {
    api.topic("Other mods",
              "Tables are copied between mods, without their metatables. Players, entities and functions may "
              "be passed too. The caller's budget pays.");
    api.raw(Binding::Kind::function, "export(name, run)", "Offers a function to the mods that depend on this one.",
            {"string", "function"}, {}, add_export);
    api.raw(Binding::Kind::function, "mod(name)",
            "The functions that a mod has exported. It must be in `depends`, or be `base`.", {"string"},
            {"table<string, function>"}, push_exports);
    api.function("mod_name()", "The name of this mod.", [](Script& script) { return script.name(); });
    api.function("mod_version(name)", "The version of a mod that is installed, or nil.",
                 [](Script& script, std::string_view name) {
                     const ModPtr mod = script.game().mods().find(name);
                     return mod ? std::optional(mod->version) : std::nullopt;
                 });
}

} // namespace farvox::server
