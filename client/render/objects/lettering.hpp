// Sets a sign's text in the pixel font. What that lacks comes from outline fonts, in dots of a third of a pixel.
#pragma once

#include "client/fonts/font_stack.hpp"
#include "client/render/objects/pixel_font.hpp"
#include "common/base/limits.hpp"

#include <string>
#include <string_view>

namespace farvox::client {

class Lettering {
public:
    static constexpr int dots_per_pixel = 3;
    static constexpr int line_pitch = capital_height + accent_room;
    static constexpr int tall_line_gap = 2; // above a line whose accents would touch the one before

    // In the font's pixels. Any text fits.
    static constexpr glm::ivec2 page_size{(widest_glyph + 1) * limits::sign_line_characters + 2,
                                          limits::sign_lines*(line_pitch + tall_line_gap) + 2 * accent_room};

    struct Page {
        glm::ivec2 size{0};        // of the part in the middle that the text takes; even, in the font's pixels
        std::vector<uint8_t> dots; // of the whole page, row by row: the square of the share that is ink
    };

    // That outline font comes before the system's.
    explicit Lettering(const std::string& font_path) : outline_fonts_(font_path) {}

    // Each line is centred.
    Page set(std::string_view text);

private:
    struct Glyph {
        int width = 0;        // in the font's pixels
        GlyphPicture picture; // in dots, from the top left of a capital
        bool is_tall = false;
    };

    struct Line {
        std::vector<Glyph> glyphs;
        int width = 0;
        int gap_above = 0;
    };

    Line line_of(std::string_view text, bool is_first);
    Glyph glyph_of(char32_t character);
    Glyph outline_of(char32_t character);

    FontStack outline_fonts_;
};

} // namespace farvox::client
