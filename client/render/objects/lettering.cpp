#include "client/render/objects/lettering.hpp"

#include "common/base/normal_form.hpp"
#include "common/base/text.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr char32_t replacement_character = 0xfffd;
constexpr int dots = Lettering::dots_per_pixel;
constexpr glm::ivec2 page_dots = Lettering::page_size * dots;

int rounded_to_even(int number) {
    return number + number % 2;
}

void stamp(const GlyphPicture& picture, glm::ivec2 pen, std::vector<uint8_t>& page) {
    for (int dot = 0; dot < picture.size.x * picture.size.y; ++dot) {
        const glm::ivec2 at = pen + picture.offset + glm::ivec2(dot % picture.size.x, dot / picture.size.x);
        if (at.x >= 0 && at.y >= 0 && at.x < page_dots.x && at.y < page_dots.y) {
            uint8_t& ink = page[at.y * page_dots.x + at.x];
            ink = std::max(ink, static_cast<uint8_t>(picture.coverage[dot] * picture.coverage[dot] / UINT8_MAX));
        }
    }
}

} // namespace

// A letter is as tall as the pixel font's, and squeezed if it is wider than its widest. The square characters of
// Chinese, Japanese and Korean stay square.
Lettering::Glyph Lettering::outline_of(char32_t character) {
    constexpr char32_t first_east_asian = 0x2e80;
    constexpr float letter_em_pixels = 9.6F;
    constexpr float widest_pixels = widest_glyph + 1;
    constexpr float advance_of_box = 0.8F;

    const bool is_square = character >= first_east_asian;
    const float em_pixels = is_square ? widest_pixels : letter_em_pixels;
    const float natural = outline_fonts_.advance(character).value_or(advance_of_box) * em_pixels;
    const float squeeze = 1 / std::max(1.0F, natural / widest_pixels);

    Glyph glyph{static_cast<int>(std::lround(natural * squeeze)) - 1,
                outline_fonts_.draw(character, glm::vec2(squeeze, 1) * (em_pixels * dots))};
    glyph.picture.offset += glm::ivec2(-1, capital_height * dots - (is_square ? 1 : 0));
    return glyph;
}

Lettering::Glyph Lettering::glyph_of(char32_t character) {
    const std::optional<PixelGlyph> drawn = pixel_glyph(character);
    if (!drawn) {
        return outline_of(character);
    }
    const glm::ivec2 size = glm::ivec2(drawn->width, capital_height + 2 * accent_room) * dots;
    Glyph glyph{drawn->width,
                {{0, -accent_room * dots}, size, std::vector<uint8_t>(static_cast<size_t>(size.x) * size.y)}};
    for (const glm::ivec2 pixel : drawn->ink) {
        glyph.is_tall = glyph.is_tall || pixel.y == -accent_room;
        for (int dot = 0; dot < dots * dots; ++dot) {
            const glm::ivec2 at = pixel * dots + glm::ivec2(dot % dots, dot / dots) - glyph.picture.offset;
            glyph.picture.coverage.at(at.y * size.x + at.x) = UINT8_MAX;
        }
    }
    return glyph;
}

Lettering::Line Lettering::line_of(std::string_view text, bool is_first) {
    Line line;
    while (!text.empty() && line.glyphs.size() < limits::sign_line_characters) {
        const Glyph& glyph = line.glyphs.emplace_back(glyph_of(take_character(text).value_or(replacement_character)));
        line.width += glyph.width + 1;
        line.gap_above = glyph.is_tall && !is_first ? tall_line_gap : line.gap_above;
    }
    return line;
}

Lettering::Page Lettering::set(std::string_view text) {
    const std::string whole = composed(trim(text));
    std::vector<Line> lines;
    glm::ivec2 size(0, accent_room);
    for (const std::string_view each : split(whole, '\n')) {
        if (lines.size() < limits::sign_lines) {
            const Line& line = lines.emplace_back(line_of(each, lines.empty()));
            size = {std::max(size.x, line.width + 1), size.y + line.gap_above + line_pitch};
        }
    }

    Page page{.size = {rounded_to_even(size.x), rounded_to_even(size.y)},
              .dots = std::vector<uint8_t>(static_cast<size_t>(page_dots.x) * page_dots.y)};
    glm::ivec2 pen(0, (page_size.y - page.size.y) / 2 + accent_room);
    for (const Line& line : lines) {
        pen = {(page_size.x - line.width + 1) / 2, pen.y + line.gap_above};
        for (const Glyph& glyph : line.glyphs) {
            stamp(glyph.picture, pen * dots, page.dots);
            pen.x += glyph.width + 1;
        }
        pen.y += line_pitch;
    }
    return page;
}

} // namespace farvox::client
