#include "client/render/objects/lettering.hpp"

#include "common/base/text.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace farvox::client {
namespace {

class SignLettering : public testing::Test {
protected:
    int64_t ink_of(std::string_view text) {
        return std::ranges::count_if(lettering.set(text).dots, [](uint8_t dot) { return dot > 0; });
    }

    Lettering lettering{"/usr/share/fonts/opentype/inter/Inter-SemiBold.otf"};
};

TEST_F(SignLettering, DrawsEachLetterOfAnAlphabetInItsOwnWay) {
    std::u32string ascii;
    for (char32_t character = '!'; character <= '~'; ++character) {
        ascii += character;
    }
    for (const std::u32string& alphabet :
         {ascii + U"äöüßéèêëàçñåøæœšžčłőąęİıÄÖÜÉÑ",
          std::u32string(U"абвгдеёжзийклмнопрстуфхцчшщъыьэюяАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"),
          std::u32string(U"ạảãàáâậầấẩẫăặằắẳẵẹẻẽêệềếểễịỉĩọỏõôộồốổỗơợờớởỡụủũưựừứửữỳýỵỷỹđ"
                         U"ẠẢÃÀÁÂẬẦẤẨẪĂẶẰẮẲẴẸẺẼÊỆỀẾỂỄỊỈĨỌỎÕÔỘƠỢỜỚỞỠỤỦŨƯỰỪỨỬỮỲÝỴỶỸĐỒỐỔỖ"),
          std::u32string(U"αβγδεζηθικλμνξοπρςστυφχψωάέώΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ")}) {
        std::vector<std::vector<glm::ivec2>> seen;
        for (const char32_t character : alphabet) {
            const PixelGlyph glyph = pixel_glyph(character).value_or(PixelGlyph());
            EXPECT_FALSE(glyph.ink.empty()) << uint32_t{character};
            EXPECT_EQ(std::ranges::count(seen, glyph.ink), 0) << uint32_t{character};
            seen.push_back(glyph.ink);
        }
    }
}

TEST_F(SignLettering, ShowsWhatThePixelFontLacksFromOutlineFonts) {
    std::map<std::vector<uint8_t>, std::string> pages;
    for (const std::string text : {"Њ", "þ", "©", "½", "≠", "✓", "§", "Ά", "漢", "汉", "あ", "ア", "한", "𠮷"}) {
        EXPECT_GT(ink_of(text), 15) << text;
        EXPECT_TRUE(pages.emplace(lettering.set(text).dots, text).second) << text;
    }
}

TEST_F(SignLettering, PutsAccentsThatWereTypedApartOnTheirLetter) {
    EXPECT_EQ(lettering.set("Nguye\u0302\u0303n").dots, lettering.set("Nguyễn").dots);
}

TEST_F(SignLettering, TheLongestTextLosesNoInk) {
    for (const std::string letter : {"W", "Щ", "Ǻ", "Ǳ", "Å", "g", "Ẫ", "Ự"}) {
        std::string text;
        for (size_t place = 1; place <= limits::sign_lines * limits::sign_line_characters; ++place) {
            text += letter + (place % limits::sign_line_characters == 0 ? "\n" : "");
        }
        EXPECT_EQ(ink_of(text), ink_of(letter) * limits::sign_lines * limits::sign_line_characters) << letter;
        EXPECT_LE(lettering.set(text).size.x, Lettering::page_size.x);
    }
}

} // namespace
} // namespace farvox::client
