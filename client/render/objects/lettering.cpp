#include "client/render/objects/lettering.hpp"

#include "common/base/files.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"

#include <stb_truetype.h>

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

} // namespace

class Lettering::OutlineFont {
public:
    static Result<std::unique_ptr<OutlineFont>> load(const std::string& path) {
        auto font = std::make_unique<OutlineFont>();
        font->file_ = FARVOX_TRY(read_file(path, limits::font_file_bytes));
        const auto* bytes = reinterpret_cast<const unsigned char*>(font->file_.data());
        const int offset = font->file_.size() < least_file_bytes ? -1 : stbtt_GetFontOffsetForIndex(bytes, 0);
        if (offset < 0 || stbtt_InitFont(&font->info_, bytes, offset) == 0) {
            return fail("{} is not a TrueType or OpenType font", path);
        }
        return font;
    }

    // As tall as the pixel font, and squeezed if it is wider than its widest.
    PixelGlyph glyph_of(int character) const {
        int advance = 0;
        stbtt_GetCodepointHMetrics(&info_, character, &advance, nullptr);
        const float scale = stbtt_ScaleForMappingEmToPixels(&info_, em_pixels * dots);
        const float natural = static_cast<float>(advance) * scale / dots;
        const float squeeze = 1 / std::max(1.0F, natural / (widest_glyph + 1));

        glm::ivec2 size(0);
        glm::ivec2 offset(0);
        const auto release = [](unsigned char* bitmap) { stbtt_FreeBitmap(bitmap, nullptr); };
        const std::unique_ptr<unsigned char[], decltype(release)> bitmap(stbtt_GetCodepointBitmap(
            &info_, scale * squeeze, scale, character, &size.x, &size.y, &offset.x, &offset.y));

        PixelGlyph glyph{static_cast<int>(std::lround(natural * squeeze)) - 1, {}};
        for (int dot = 0; bitmap && dot < size.x * size.y; ++dot) {
            if (bitmap[dot] >= least_coverage) {
                glyph.ink.push_back(offset + glm::ivec2(dot % size.x - 1, dot / size.x + capital_height * dots));
            }
        }
        return glyph;
    }

private:
    static constexpr size_t least_file_bytes = 1024;
    static constexpr float em_pixels = 9.6F;
    static constexpr unsigned char least_coverage = 112;

    std::string file_;
    stbtt_fontinfo info_{};
};

Lettering::Lettering(const std::string& font_path) {
    if (Result<std::unique_ptr<OutlineFont>> font = OutlineFont::load(font_path)) {
        outline_font_ = std::move(*font);
    } else if (!font_path.empty()) {
        log::warn("{}; rare characters on signs will be blank", font.error().message);
    }
}

Lettering::~Lettering() = default;

PixelGlyph Lettering::glyph_of(char32_t character) const {
    const std::optional<PixelGlyph> drawn = pixel_glyph(character);
    if (!drawn) {
        return outline_font_ ? outline_font_->glyph_of(static_cast<int>(character)) : PixelGlyph{widest_glyph, {}};
    }
    PixelGlyph glyph{drawn->width, {}};
    for (const glm::ivec2 pixel : drawn->ink) {
        for (int dot = 0; dot < dots * dots; ++dot) {
            glyph.ink.push_back(pixel * dots + glm::ivec2(dot % dots, dot / dots));
        }
    }
    return glyph;
}

Lettering::Page Lettering::set(std::string_view text) const {
    std::vector<std::string_view> lines = split(trim(text), '\n');
    lines.resize(std::min(lines.size(), limits::sign_lines));

    Page page{.size = {0, rounded_to_even(static_cast<int>(lines.size()) * line_pitch + accent_room)},
              .dots = std::vector<uint8_t>(static_cast<size_t>(page_dots.x) * page_dots.y)};
    glm::ivec2 pen(0, (page_size.y - page.size.y) / 2 + accent_room);
    for (std::string_view line : lines) {
        std::vector<PixelGlyph> glyphs;
        int width = 0;
        while (!line.empty() && glyphs.size() < limits::sign_line_characters) {
            glyphs.push_back(glyph_of(take_character(line).value_or(replacement_character)));
            width += glyphs.back().width + 1;
        }
        page.size.x = std::max(page.size.x, rounded_to_even(width + 1));
        pen.x = (page_size.x - width + 1) / 2;
        for (const PixelGlyph& glyph : glyphs) {
            for (const glm::ivec2 dot : glyph.ink) {
                const glm::ivec2 at = pen * dots + dot;
                if (at.x >= 0 && at.y >= 0 && at.x < page_dots.x && at.y < page_dots.y) {
                    page.dots[at.y * page_dots.x + at.x] = UINT8_MAX;
                }
            }
            pen.x += glyph.width + 1;
        }
        pen.y += line_pitch;
    }
    return page;
}

} // namespace farvox::client
