// The colours that a player can choose for their figure.
#pragma once

#include "common/voxel/block_state.hpp"

namespace farvox::client {

constexpr size_t colour_choices = 8;

struct OutfitPart {
    std::string_view setting;
    const char* label;
    Rgb Outfit::*colour;
    std::array<uint32_t, colour_choices> choices;
};

inline constexpr std::array<OutfitPart, 4> outfit_parts{{
    {"skin", "Skin", &Outfit::skin, {0xf8dcc4, 0xf0c8a8, 0xe0ac84, 0xd49c6c, 0xc48c62, 0x966442, 0x7c5236, 0x5c3c2a}},
    {"hair", "Hair", &Outfit::hair, {0x1e1a1a, 0x4a3222, 0x7a5230, 0xa04824, 0xd6b05c, 0xbebec4, 0x3c5ab4, 0xc85a96}},
    {"shirt",
     "Shirt",
     &Outfit::shirt,
     {0x2e7cbe, 0xcc443a, 0x3e9c58, 0xecac34, 0x8a56ba, 0x28a8aa, 0xe4749c, 0xe2e2dc}},
    {"trousers",
     "Trousers",
     &Outfit::trousers,
     {0x3a3e5c, 0x34383a, 0x544232, 0x3c5a8c, 0x46603c, 0x7c3438, 0xb4a078, 0x8c9096}},
}};

constexpr Rgb rgb_of(uint32_t hex) {
    return {static_cast<uint8_t>(hex >> 16U), static_cast<uint8_t>(hex >> 8U), static_cast<uint8_t>(hex)};
}

} // namespace farvox::client
