#include "client/ui/kit/glyph_cache.hpp"

#include "client/ui/limits.hpp"
#include "common/base/text.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace farvox::client::ui {
namespace {

constexpr auto no_glyph = static_cast<ImWchar>(-1);
constexpr float ems_per_line = 1.21F; // of Inter, whose lines ImGui's sizes measure
constexpr int border_texels = 1;      // left clear, for the bilinear filter

// Text starts anywhere between two pixels, so the pictures are twice as fine across, as those that ImGui makes.
constexpr int oversampling = 2;

// Their strokes are many, so the square characters get a little more than the letters' em.
float em_pixels_of(const ImFont& face, char32_t character) {
    constexpr char32_t first_east_asian = 0x2e80;
    constexpr float larger = 1.08F;
    return face.FontSize / ems_per_line * (character >= first_east_asian ? larger : 1);
}

void set_advance(ImFont& face, ImWchar character, float advance) {
    if (character >= face.IndexLookup.Size) {
        face.IndexLookup.resize(character + 1, no_glyph);
        face.IndexAdvanceX.resize(character + 1, face.FallbackAdvanceX);
    }
    face.IndexAdvanceX[character] = advance;
}

GlyphCache::Patch with_border(const GlyphPicture& picture) {
    const glm::ivec2 size = picture.size + 2 * border_texels;
    GlyphCache::Patch patch{.size = size, .coverage = std::vector<uint8_t>(static_cast<size_t>(size.x) * size.y)};
    for (ptrdiff_t y = 0; y < picture.size.y; ++y) {
        std::copy_n(picture.coverage.begin() + y * picture.size.x, picture.size.x,
                    patch.coverage.begin() + (y + border_texels) * size.x + border_texels);
    }
    return patch;
}

GlyphCache* current_glyph_cache() {
    return static_cast<GlyphCache*>(ImGui::GetIO().UserData);
}

} // namespace

bool measure_glyphs(ImFont& face, std::string_view text) {
    return current_glyph_cache() != nullptr && current_glyph_cache()->measure(face, text);
}

void load_glyphs(ImFont& face, std::string_view text) {
    if (GlyphCache* cache = current_glyph_cache()) {
        cache->load(face, text);
    }
}

void GlyphCache::reserve_room(ImFontAtlas& atlas, float body_pixels) {
    constexpr float characters_across = 40;
    *this = {};
    const auto width = static_cast<int>(std::bit_ceil(static_cast<unsigned>(characters_across * body_pixels)));
    const auto area = static_cast<int>(limits::met_glyphs * oversampling * body_pixels * body_pixels);
    atlas.Flags |= ImFontAtlasFlags_NoPowerOfTwoHeight;
    atlas.TexDesiredWidth = width;
    room_ = atlas.AddCustomRectRegular(width - 2 * atlas.TexGlyphPadding, area / width);
}

void GlyphCache::serve(ImFont& face, FontStack& fonts) {
    served_.push_back({&face, &fonts, face.Glyphs.Size});
}

void GlyphCache::begin_frame() {
    loaded_in_frame_ = 0;
    if (!std::exchange(is_full_, false)) {
        return;
    }
    for (const Served& served : served_) {
        ImFont& face = *served.face;
        for (int index = served.own_glyphs; index < face.Glyphs.Size; ++index) {
            face.IndexLookup[static_cast<int>(face.Glyphs[index].Codepoint)] = no_glyph;
        }
        face.Glyphs.shrink(served.own_glyphs);
    }
    pen_ = {0, 0};
    row_height_ = 0;
}

// Those that a font has, and ImGui can number: it shows the others as one sign.
template <typename Visit>
void GlyphCache::for_each_lacking(ImFont& face, std::string_view text, Visit visit) {
    constexpr uint8_t first_beyond_ascii = 0x80;
    const auto served = std::ranges::find(served_, &face, &Served::face);
    if (served == served_.end() ||
        std::ranges::all_of(text, [](char byte) { return static_cast<uint8_t>(byte) < first_beyond_ascii; })) {
        return;
    }
    while (!text.empty()) {
        const char32_t character = take_character(text).value_or(0);
        if (character < first_beyond_ascii || character >= IM_UNICODE_CODEPOINT_MAX ||
            face.FindGlyphNoFallback(static_cast<ImWchar>(character)) != nullptr) {
            continue;
        }
        if (const std::optional<float> ems = served->fonts->advance(character)) {
            set_advance(face, static_cast<ImWchar>(character), std::round(*ems * em_pixels_of(face, character)));
            visit(*served, static_cast<ImWchar>(character));
        }
    }
}

bool GlyphCache::measure(ImFont& face, std::string_view text) {
    bool lacks_any = false;
    for_each_lacking(face, text, [&](const Served& /*served*/, ImWchar /*character*/) { lacks_any = true; });
    return lacks_any;
}

void GlyphCache::load(ImFont& face, std::string_view text) {
    for_each_lacking(face, text, [&](const Served& served, ImWchar character) {
        if (!is_full_ && loaded_in_frame_ < limits::met_glyphs_per_frame) {
            ++loaded_in_frame_;
            add_glyph(served, character);
        }
    });
}

std::optional<glm::ivec2> GlyphCache::find_room(const ImFontAtlas& atlas, glm::ivec2 size) {
    const ImFontAtlasCustomRect& room = atlas.CustomRects[room_];
    if (pen_.x + size.x > room.Width) {
        pen_ = {0, pen_.y + std::exchange(row_height_, 0)};
    }
    if (size.x > room.Width || pen_.y + size.y > room.Height) {
        is_full_ = true;
        return std::nullopt;
    }
    const glm::ivec2 corner = glm::ivec2(room.X, room.Y) + pen_;
    pen_.x += size.x;
    row_height_ = std::max(row_height_, size.y);
    return corner;
}

void GlyphCache::add_glyph(const Served& served, ImWchar character) {
    ImFont& face = *served.face;
    const glm::vec2 texels_per_pixel(oversampling, 1);
    const GlyphPicture picture = served.fonts->draw(character, texels_per_pixel * em_pixels_of(face, character));
    Patch patch = with_border(picture);
    const std::optional<glm::ivec2> corner = find_room(*face.ContainerAtlas, patch.size);
    if (!corner) {
        return;
    }
    patch.corner = *corner;
    patches_.push_back(std::move(patch));

    const glm::vec2 start = glm::vec2(picture.offset) / texels_per_pixel + glm::vec2(0, std::round(face.Ascent));
    const glm::vec2 end = start + glm::vec2(picture.size) / texels_per_pixel;
    const glm::vec2 per_texel(face.ContainerAtlas->TexUvScale.x, face.ContainerAtlas->TexUvScale.y);
    const glm::vec2 first_uv = glm::vec2(*corner + border_texels) * per_texel;
    const glm::vec2 last_uv = first_uv + glm::vec2(picture.size) * per_texel;
    face.IndexLookup[character] = static_cast<ImWchar>(face.Glyphs.Size);
    face.AddGlyph(nullptr, character, start.x, start.y, end.x, end.y, first_uv.x, first_uv.y, last_uv.x, last_uv.y,
                  face.IndexAdvanceX[character]);
    face.FallbackGlyph = face.FindGlyphNoFallback(face.FallbackChar); // the glyphs may have moved
}

} // namespace farvox::client::ui
