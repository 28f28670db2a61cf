// A colour, as mods write one: a name from the game's palette, or "#rrggbb".
#pragma once

#include "common/voxel/block_state.hpp"
#include "server/scripting/binding/conversions.hpp"

namespace farvox::server {

struct LuaColour {
    Rgb rgb;
};

template <>
struct LuaType<LuaColour> {
    static LuaColour read(lua_State* lua, int index);
    static std::string name(TypeBook& /*book*/) { return "string"; }
};

inline std::optional<Rgb> rgb_of(const std::optional<LuaColour>& colour) {
    return colour ? std::optional(colour->rgb) : std::nullopt;
}

} // namespace farvox::server
