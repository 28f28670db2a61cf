// The lettering of signs: our own pixel font, with Latin, Vietnamese, Greek and Cyrillic letters and their accents.
#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <vector>

namespace farvox::client {

// Capitals fill rows 0 to 6. Accents lie up to three rows above them, and tails two below.
constexpr int capital_height = 7;
constexpr int accent_room = 3;
constexpr int widest_glyph = 7;

struct PixelGlyph {
    int width = 0;
    std::vector<glm::ivec2> ink;
};

// Nothing if the font lacks it.
std::optional<PixelGlyph> pixel_glyph(char32_t character);

} // namespace farvox::client
