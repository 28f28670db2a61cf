#include "client/render/objects/sign_atlas.hpp"

#include "common/base/files.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr glm::ivec2 cell_size{256, 128};
constexpr int cells_across = 4;
constexpr glm::ivec2 atlas_size{cell_size.x * cells_across,
                                cell_size.y* static_cast<int>(limits::drawn_signs) / cells_across};
constexpr glm::vec2 text_room{cell_size.x - 20, cell_size.y - 12};
constexpr float largest_line_height = 54;
constexpr float baseline_share = 0.78F; // of a line's height, from its top
constexpr char32_t replacement_character = 0xfffd;

using Coverage = std::vector<uint8_t>;

std::vector<int> characters_of(std::string_view line) {
    std::vector<int> characters;
    while (!line.empty() && characters.size() < limits::sign_line_characters) {
        characters.push_back(static_cast<int>(take_character(line).value_or(replacement_character)));
    }
    return characters;
}

} // namespace

class SignAtlas::Font {
public:
    static Result<std::unique_ptr<Font>> load(const std::string& path) {
        Result<std::string> file = read_file(path, limits::font_file_bytes);
        FARVOX_TRY(file);
        auto font = std::make_unique<Font>();
        font->file_ = std::move(*file);
        const auto* bytes = reinterpret_cast<const unsigned char*>(font->file_.data());
        const int offset = font->file_.size() < least_file_bytes ? -1 : stbtt_GetFontOffsetForIndex(bytes, 0);
        if (offset < 0 || stbtt_InitFont(&font->info_, bytes, offset) == 0) {
            return fail("{} is not a TrueType or OpenType font", path);
        }
        return font;
    }

    // Centred, and as large as fits.
    void paint(std::string_view text, Coverage& cell) const {
        std::vector<std::string_view> lines = split(trim(text), '\n');
        lines.resize(std::min(lines.size(), limits::sign_lines));

        float height = std::min(largest_line_height, text_room.y / static_cast<float>(lines.size()));
        for (const std::string_view line : lines) {
            height /= std::max(1.0F, width_of(characters_of(line), height) / text_room.x);
        }
        float top = (cell_size.y - height * static_cast<float>(lines.size())) / 2;
        for (const std::string_view line : lines) {
            const std::vector<int> characters = characters_of(line);
            glm::vec2 pen((cell_size.x - width_of(characters, height)) / 2, top + height * baseline_share);
            for (const int character : characters) {
                paint_glyph(character, pen, height, cell);
                pen.x += advance_of(character, height);
            }
            top += height;
        }
    }

private:
    static constexpr size_t least_file_bytes = 1024;

    float advance_of(int character, float height) const {
        int advance = 0;
        stbtt_GetCodepointHMetrics(&info_, character, &advance, nullptr);
        return static_cast<float>(advance) * stbtt_ScaleForPixelHeight(&info_, height);
    }

    float width_of(const std::vector<int>& characters, float height) const {
        float width = 0;
        for (const int character : characters) {
            width += advance_of(character, height);
        }
        return width;
    }

    void paint_glyph(int character, glm::vec2 pen, float height, Coverage& cell) const {
        const float scale = stbtt_ScaleForPixelHeight(&info_, height);
        glm::ivec2 size(0);
        glm::ivec2 offset(0);
        const auto release = [](unsigned char* bitmap) { stbtt_FreeBitmap(bitmap, nullptr); };
        const std::unique_ptr<unsigned char[], decltype(release)> glyph(stbtt_GetCodepointBitmapSubpixel(
            &info_, scale, scale, pen.x - std::floor(pen.x), 0, character, &size.x, &size.y, &offset.x, &offset.y));

        const glm::ivec2 corner = glm::ivec2(pen) + offset;
        for (int y = std::max(0, -corner.y); glyph && y < std::min(size.y, cell_size.y - corner.y); ++y) {
            for (int x = std::max(0, -corner.x); x < std::min(size.x, cell_size.x - corner.x); ++x) {
                uint8_t& texel = cell[(corner.y + y) * cell_size.x + corner.x + x];
                texel = std::max(texel, glyph[y * size.x + x]);
            }
        }
    }

    std::string file_;
    stbtt_fontinfo info_{};
};

SignAtlas::SignAtlas(const std::string& font_path)
    : texture_(gl::Unit::sign_atlas, GL_TEXTURE_2D, gl::r8, {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR}) {
    if (Result<std::unique_ptr<Font>> font = Font::load(font_path)) {
        font_ = std::move(*font);
    } else if (!font_path.empty()) {
        log::warn("{}; signs will be blank", font.error().message);
    }
    texture_.allocate(atlas_size, Coverage(static_cast<size_t>(atlas_size.x) * atlas_size.y).data());
    painted_ = true;
}

SignAtlas::~SignAtlas() = default;

SignAtlas::Cell SignAtlas::find_or_paint(std::string_view text) {
    auto* slot = std::find_if(slots_.begin(), slots_.end(), [&](const Slot& other) { return other.text == text; });
    const bool missing = slot == slots_.end();
    if (missing) {
        slot = std::min_element(slots_.begin(), slots_.end(),
                                [](const Slot& a, const Slot& b) { return a.last_use < b.last_use; });
        slot->text = text;
    }
    slot->last_use = ++uses_;

    const auto index = static_cast<int>(slot - slots_.begin());
    const glm::ivec2 corner = cell_size * glm::ivec2(index % cells_across, index / cells_across);
    if (missing && font_) {
        Coverage cell(static_cast<size_t>(cell_size.x) * cell_size.y);
        font_->paint(text, cell);
        texture_.bind();
        glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, cell_size.x, cell_size.y, GL_RED, GL_UNSIGNED_BYTE,
                        cell.data());
        painted_ = true;
    }
    return {glm::vec2(corner) / glm::vec2(atlas_size), glm::vec2(corner + cell_size) / glm::vec2(atlas_size)};
}

void SignAtlas::update_mipmaps() {
    if (std::exchange(painted_, false)) {
        texture_.bind();
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

} // namespace farvox::client
