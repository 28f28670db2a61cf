// A marker's icon, as mods name one.
#pragma once

#include "protocol/wire/form_messages.hpp"

namespace farvox::server {

// The values of MarkerIcon, in the namespace where their names are looked for.
enum class LuaMarkerIcon : uint8_t {};

constexpr auto lua_names(LuaMarkerIcon /*icon*/) {
    return marker_icon_names;
}

} // namespace farvox::server
