#include "server/scripting/types/lua_colour.hpp"

#include <charconv>

namespace farvox::server {
namespace {

// Each is legible on the game's dark panels.
constexpr auto colour_names = std::to_array<std::pair<std::string_view, uint32_t>>({
    {"white", 0xF2F5FA},
    {"grey", 0xB8AEA0},
    {"gray", 0xB8AEA0},
    {"red", 0xFF7468},
    {"orange", 0xFF9F55},
    {"gold", 0xFFBE48},
    {"yellow", 0xFAE36E},
    {"green", 0x7FD882},
    {"cyan", 0x6CDAD8},
    {"blue", 0x74B2FF},
    {"purple", 0xB99AFF},
    {"pink", 0xFF98CB},
});

std::optional<uint32_t> read_colour_code(std::string_view text) {
    if (const auto* named = std::ranges::find(colour_names, text, &std::pair<std::string_view, uint32_t>::first);
        named != colour_names.end()) {
        return named->second;
    }
    uint32_t code = 0;
    const char* end = text.data() + text.size();
    const bool is_hex = text.size() == std::string_view("#rrggbb").size() && text[0] == '#' &&
                        std::from_chars(text.data() + 1, end, code, 16).ptr == end;
    return is_hex ? std::optional(code) : std::nullopt;
}

} // namespace

LuaColour LuaType<LuaColour>::read(lua_State* lua, int index) {
    const std::optional<uint32_t> code = read_colour_code(read_value<std::string_view>(lua, index));
    if (!code) {
        std::string names;
        for (const auto& entry : colour_names) {
            names.append(", ").append(entry.first);
        }
        throw_error("a colour is \"#rrggbb\", or one of{}", names.substr(1));
    }
    return {{static_cast<uint8_t>(*code >> 16U), static_cast<uint8_t>(*code >> 8U), static_cast<uint8_t>(*code)}};
}

} // namespace farvox::server
