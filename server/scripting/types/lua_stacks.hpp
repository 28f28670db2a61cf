// Stacks of items as mods read and write them.
#pragma once

#include "common/sim/items/items.hpp"
#include "server/scripting/binding/records.hpp"
#include "server/scripting/binding/value.hpp"

namespace farvox::server {

class Script;

// A plain table, so that a mod can store it. Other mods' data travels in it sealed: it cannot be read or forged.
struct LuaStack {
    std::string item;
    uint16_t count = 1;
    std::optional<std::string> name;
    std::optional<std::map<std::string, Value>> data;
    std::optional<std::string> sealed;
    std::optional<uint16_t> wear;

    static constexpr RecordName lua_record{"Stack",
                                           "Some of one item. It is a copy, and can be stored and given again."};
    static void fields(auto& field) {
        field("item", &LuaStack::item, "its name, such as `stick`");
        field.optional("count", &LuaStack::count, "1 unless given");
        field("name", &LuaStack::name, "a name of its own, which players see");
        field("wear", &LuaStack::wear, "the uses that it has had, up to its `durability`; nil while it is whole");
        field("data", &LuaStack::data, "what this mod keeps on it. Stacks merge only if their data is equal.");
        field("sealed", &LuaStack::sealed, "what other mods keep on it; pass it on as it is");
    }
};

LuaStack to_lua(Script& script, const ItemStack& stack);

// Nothing for an empty one.
std::optional<LuaStack> to_lua_unless_empty(Script& script, const ItemStack& stack);

// As an argument: "stick", "3 stick" or a Stack.
struct StackArgument {
    ItemStack stack;
};

// One of those, or a list of them.
struct StacksArgument {
    std::vector<ItemStack> stacks;
};

template <>
struct LuaType<StackArgument> {
    static StackArgument read(lua_State* lua, int index);
    static bool fits(lua_State* lua, int index) {
        return lua_type(lua, index) == LUA_TSTRING || lua_istable(lua, index);
    }
    static std::string name(TypeBook& book) { return "string|" + LuaType<LuaStack>::name(book); }
};

template <>
struct LuaType<StacksArgument> {
    static StacksArgument read(lua_State* lua, int index);
    static std::string name(TypeBook& book) { return fmt::format("{0}|({0})[]", LuaType<StackArgument>::name(book)); }
};

} // namespace farvox::server
