// Sets a sign's text in the pixel font. What that lacks comes from an outline font, in ink of half the pixel's size.
#pragma once

#include "client/render/objects/pixel_font.hpp"
#include "common/base/limits.hpp"

#include <memory>
#include <string>

namespace farvox::client {

class Lettering {
public:
    static constexpr int dots_per_pixel = 2;
    static constexpr int line_pitch = capital_height + accent_room;

    // In the font's pixels. Any text fits.
    static constexpr glm::ivec2 page_size{(widest_glyph + 1) * limits::sign_line_characters + 2,
                                          limits::sign_lines* line_pitch + 2 * accent_room};

    struct Page {
        glm::ivec2 size{0};        // of the part in the middle that the text takes; even, in the font's pixels
        std::vector<uint8_t> dots; // of the whole page, row by row: 0 or 255
    };

    // If the outline font cannot be read, it says so in the log, and such characters are blank.
    explicit Lettering(const std::string& font_path);
    ~Lettering();

    // Each line is centred.
    Page set(std::string_view text) const;

private:
    class OutlineFont;

    // With its ink in dots.
    PixelGlyph glyph_of(char32_t character) const;

    std::unique_ptr<OutlineFont> outline_font_;
};

} // namespace farvox::client
