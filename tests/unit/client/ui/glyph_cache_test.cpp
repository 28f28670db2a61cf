// These need a font of the system's with Chinese, Japanese and Korean, such as Debian's fonts-noto-cjk.

#include "client/ui/kit/text_lines.hpp"
#include "client/ui/limits.hpp"

#include <gtest/gtest.h>

#include <set>

namespace farvox::client::ui {
namespace {

class MetGlyphs : public testing::Test {
protected:
    MetGlyphs() { theme->fit({640, 360}, 1); }

    static std::string han(unsigned number) {
        const unsigned c = 0x4e00 + number;
        return {static_cast<char>(0xe0U | c >> 12U), static_cast<char>(0x80U | (c >> 6U & 0x3fU)),
                static_cast<char>(0x80U | (c & 0x3fU))};
    }

    static bool is_loaded(char16_t character) { return font(Font::body)->FindGlyphNoFallback(character) != nullptr; }

    std::unique_ptr<Theme> theme = *Theme::create();
};

TEST_F(MetGlyphs, AreMeasuredWithoutAPictureAndDrawnOnceEach) {
    constexpr std::string_view text = "汉漢あア한汉";
    const float width = Lettering().width(text);
    EXPECT_GT(width, em(4.5F));
    EXPECT_FALSE(is_loaded(u'한'));
    EXPECT_TRUE(theme->glyphs().take_patches().empty());

    load_glyphs(*font(Font::body), text);
    std::set<std::vector<uint8_t>> pictures;
    for (const GlyphCache::Patch& patch : theme->glyphs().take_patches()) {
        EXPECT_TRUE(pictures.insert(patch.coverage).second);
    }
    EXPECT_EQ(pictures.size(), 5);
    EXPECT_TRUE(is_loaded(u'한'));
    EXPECT_EQ(Lettering().width(text), width);
}

TEST_F(MetGlyphs, AFloodOfThemStaysInItsRoomAndWhatIsStillDrawnComesBack) {
    const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const ImFontAtlasCustomRect& room = atlas.CustomRects[0];
    const int own_glyphs = font(Font::body)->Glyphs.Size;
    constexpr unsigned per_frame = 100;
    for (unsigned first = 0; first < 4 * limits::met_glyphs; first += per_frame) {
        theme->glyphs().begin_frame();
        load_glyphs(*font(Font::body), "한");
        ASSERT_TRUE(is_loaded(u'한'));
        for (unsigned number = first; number < first + per_frame; ++number) {
            load_glyphs(*font(Font::body), han(number));
        }
        for (const GlyphCache::Patch& patch : theme->glyphs().take_patches()) {
            const glm::ivec2 end = patch.corner + patch.size;
            ASSERT_TRUE(patch.corner.x >= room.X && patch.corner.y >= room.Y && end.x <= room.X + room.Width &&
                        end.y <= room.Y + room.Height);
        }
    }
    EXPECT_FALSE(is_loaded(u'一'));
    EXPECT_LT(font(Font::body)->Glyphs.Size, own_glyphs + 2 * limits::met_glyphs);
    EXPECT_EQ(font(Font::body)->FindGlyph(u'一')->Codepoint, font(Font::body)->FallbackChar);
}

} // namespace
} // namespace farvox::client::ui
