#include "client/fonts/font_stack.hpp"

#include "common/base/log.hpp"
#include "common/platform/mapped_file.hpp"
#include "common/platform/system_fonts.hpp"

#include <stb_truetype.h>

#include <utility>

namespace farvox::client {

struct FontStack::Face {
    MappedFile file;
    stbtt_fontinfo info{};

    bool has(char32_t character) const { return stbtt_FindGlyphIndex(&info, static_cast<int>(character)) != 0; }
};

FontStack::FontStack(std::filesystem::path own_font) : own_font_(std::move(own_font)) {}

FontStack::~FontStack() = default;

const FontStack::Face* FontStack::open(const std::filesystem::path& file, int index) {
    constexpr size_t least_file_bytes = 1024;
    const auto [entry, is_new] = faces_.try_emplace({file, index});
    if (std::optional<MappedFile> mapped = is_new ? MappedFile::open(file) : std::nullopt) {
        auto face = std::make_unique<Face>(Face{*std::move(mapped)});
        const std::span<const unsigned char> bytes = face->file.bytes();
        const int offset = bytes.size() < least_file_bytes ? -1 : stbtt_GetFontOffsetForIndex(bytes.data(), index);
        if (offset >= 0 && stbtt_InitFont(&face->info, bytes.data(), offset) != 0) {
            entry->second = std::move(face);
        }
        log::debug("{} the font {}", entry->second ? "opened" : "cannot draw from", file.string());
    }
    return entry->second.get();
}

const FontStack::Face* FontStack::face_with(char32_t character) {
    constexpr size_t most_remembered = 65'536;
    if (const auto known = met_.find(character); known != met_.end()) {
        return known->second;
    }
    if (met_.size() == most_remembered) {
        met_.clear();
    }
    if (const Face* own = open(own_font_, 0); own != nullptr && own->has(character)) {
        return met_[character] = own;
    }
    for (const SystemFont& font : system_fonts_for(character)) {
        if (const Face* face = open(font.file, font.index); face != nullptr && face->has(character)) {
            return met_[character] = face;
        }
    }
    return met_[character] = nullptr;
}

std::optional<float> FontStack::advance(char32_t character) {
    const Face* face = face_with(character);
    if (face == nullptr) {
        return std::nullopt;
    }
    int units = 0;
    stbtt_GetCodepointHMetrics(&face->info, static_cast<int>(character), &units, nullptr);
    return static_cast<float>(units) * stbtt_ScaleForMappingEmToPixels(&face->info, 1);
}

GlyphPicture FontStack::draw(char32_t character, glm::vec2 em_pixels) {
    const Face* found = face_with(character);
    const Face* face = found != nullptr ? found : open(own_font_, 0);
    GlyphPicture picture;
    if (face == nullptr) {
        return picture;
    }
    const int glyph = stbtt_FindGlyphIndex(&face->info, static_cast<int>(character));
    const glm::vec2 scale = em_pixels * stbtt_ScaleForMappingEmToPixels(&face->info, 1);
    glm::ivec2 end(0);
    stbtt_GetGlyphBitmapBox(&face->info, glyph, scale.x, scale.y, &picture.offset.x, &picture.offset.y, &end.x, &end.y);
    picture.size = end - picture.offset;
    picture.coverage.resize(static_cast<size_t>(picture.size.x) * picture.size.y);
    stbtt_MakeGlyphBitmap(&face->info, picture.coverage.data(), picture.size.x, picture.size.y, picture.size.x, scale.x,
                          scale.y, glyph);
    return picture;
}

} // namespace farvox::client
