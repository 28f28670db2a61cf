// Blocks as mods write them: a name or a state in a string.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "server/scripting/binding/records.hpp"

#include <unordered_map>

namespace farvox::server {

class Script;

// Both ways between a script's texts and the world's states. Parsing is slow, so it remembers.
class BlockNames {
public:
    explicit BlockNames(Script& script) : script_(script) {}

    // Throws ScriptError.
    StateId state_of(std::string_view text);

    // As it is printed, unless the mod would take that for a block of its own: then with "base:" before it.
    void push_text(lua_State* lua, StateId state);

private:
    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    enum class Shadowed : uint8_t { unknown, no, yes };

    Script& script_;
    std::unordered_map<std::string, StateId, TextHash, std::equal_to<>> states_;
    std::vector<Shadowed> shadowed_; // by state
};

struct LuaBlock {
    StateId state = air;
};

template <>
struct LuaType<LuaBlock> {
    static LuaBlock read(lua_State* lua, int index);
    static void push(lua_State* lua, LuaBlock block);
    static bool fits(lua_State* lua, int index) { return lua_type(lua, index) == LUA_TSTRING; }
    static std::string name(TypeBook& /*book*/) { return "string"; }
};

// One block or a list of them. Each stands for all its states that have the properties which it names.
struct BlockSet {
    std::vector<bool> by_state;
};

template <>
struct LuaType<BlockSet> {
    static BlockSet read(lua_State* lua, int index);
    static std::string name(TypeBook& /*book*/) { return "string|string[]"; }
};

// The cells of a box, as a flat list of blocks. One that is nil or false is read as `unchanged`.
struct BlockList {
    std::vector<StateId> states;
};

// Read only through read_block_list, which is told the length.
template <>
struct LuaType<BlockList> {
    static void push(lua_State* lua, const BlockList& list);
    static std::string name(TypeBook& /*book*/) { return "string[]"; }
};

BlockList read_block_list(lua_State* lua, int index, size_t count);

// What a property holds in Lua: true and false are booleans, and digits are integers.
using PropertyValue = std::variant<bool, int64_t, std::string>;

PropertyValue property_value(std::string_view text);
std::string property_text(const PropertyValue& value);

} // namespace farvox::server
