#include "client/ui/kit/carved_font.hpp"

#include "common/base/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace farvox::client::ui {
namespace {

constexpr int capital_rows = 7;
constexpr float rows_per_line = 10.5F;

// Each is the character, and then its rows.
constexpr std::array<std::string_view, 72> carved_letters{
    "A .###. #...# #...# ##### #...# #...# #...#",
    "B ####. #...# #...# ####. #...# #...# ####.",
    "C .###. #...# #.... #.... #.... #...# .###.",
    "D ####. #...# #...# #...# #...# #...# ####.",
    "E ##### #.... #.... ####. #.... #.... #####",
    "F ##### #.... #.... ####. #.... #.... #....",
    "G .###. #...# #.... #..## #...# #...# .####",
    "H #...# #...# #...# ##### #...# #...# #...#",
    "I ### .#. .#. .#. .#. .#. ###",
    "J ..### ....# ....# ....# ....# #...# .###.",
    "K #...# #..#. #.#.. ##... #.#.. #..#. #...#",
    "L #... #... #... #... #... #... ####",
    "M #.....# ##...## #.#.#.# #..#..# #.....# #.....# #.....#",
    "N #...# ##..# #.#.# #..## #...# #...# #...#",
    "O .###. #...# #...# #...# #...# #...# .###.",
    "P ####. #...# #...# ####. #.... #.... #....",
    "Q .###. #...# #...# #...# #...# #..#. .##.#",
    "R ####. #...# #...# ####. #..#. #...# #...#",
    "S .#### #.... #.... .###. ....# ....# ####.",
    "T ##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    "U #...# #...# #...# #...# #...# #...# .###.",
    "V #...# #...# #...# #...# .#.#. .#.#. ..#..",
    "W #.....# #.....# #..#..# #..#..# #..#..# #..#..# .##.##.",
    "X #...# #...# .#.#. ..#.. .#.#. #...# #...#",
    "Y #...# #...# #...# .###. ..#.. ..#.. ..#..",
    "Z ##### ....# ...#. ..#.. .#... #.... #####",
    "a .... .... .##. ...# .### #..# .###",
    "b #... #... ###. #..# #..# #..# ###.",
    "c .... .... .### #... #... #... .###",
    "d ...# ...# .### #..# #..# #..# .###",
    "e .... .... .##. #..# #### #... .###",
    "f .## #.. ### #.. #.. #.. #..",
    "g .... .... .### #..# #..# #..# .### ...# .##.",
    "h #... #... ###. #..# #..# #..# #..#",
    "i # . # # # # #",
    "j .# .. .# .# .# .# .# .# #.",
    "k #... #... #..# #.#. ##.. #.#. #..#",
    "l #. #. #. #. #. #. .#",
    "m ....... ....... ######. #..#..# #..#..# #..#..# #..#..#",
    "n .... .... ###. #..# #..# #..# #..#",
    "o .... .... .##. #..# #..# #..# .##.",
    "p .... .... ###. #..# #..# #..# ###. #... #...",
    "q .... .... .### #..# #..# #..# .### ...# ...#",
    "r .... .... #.## ##.. #... #... #...",
    "s .... .... .### #... .##. ...# ###.",
    "t #.. #.. ### #.. #.. #.. .##",
    "u .... .... #..# #..# #..# #..# .###",
    "v ..... ..... #...# #...# #...# .#.#. ..#..",
    "w ....... ....... #..#..# #..#..# #..#..# #..#..# .##.##.",
    "x ..... ..... #...# .#.#. ..#.. .#.#. #...#",
    "y .... .... #..# #..# #..# #..# .### ...# .##.",
    "z .... .... #### ..#. .#.. #... ####",
    "0 .##. #..# #..# #..# #..# #..# .##.",
    "1 .#. ##. .#. .#. .#. .#. ###",
    "2 .##. #..# ...# ..#. .#.. #... ####",
    "3 ###. ...# ...# .##. ...# ...# ###.",
    "4 #..# #..# #..# #### ...# ...# ...#",
    "5 #### #... ###. ...# ...# #..# .##.",
    "6 .##. #... ###. #..# #..# #..# .##.",
    "7 #### ...# ...# ..#. .#.. .#.. .#..",
    "8 .##. #..# #..# .##. #..# #..# .##.",
    "9 .##. #..# #..# #..# .### ...# .##.",
    ". . . . . . . #",
    ", .. .. .. .. .. .. .# #.",
    ": . . # . . # .",
    "! # # # # # . #",
    "? .##. #..# ...# ..#. .#.. .... .#..",
    "' # #",
    "- ... ... ... ... ###",
    "( .# #. #. #. #. #. #. .#",
    ") #. .# .# .# .# .# .# #.",
    "  ..",
};

} // namespace

std::vector<std::string_view> carved_rows(char character) {
    const auto* found = std::ranges::find(carved_letters, character, [](std::string_view letter) { return letter[0]; });
    return found == carved_letters.end() ? std::vector<std::string_view>() : split(found->substr(2), ' ');
}

// Each stroke is widened to the right by half a pixel, which makes the letters bold.
void carve_font(ImFontAtlas& atlas, ImFont& font, float font_pixels) {
    const int pixel = std::max(1, static_cast<int>(std::lround(font_pixels / rows_per_line)));
    const int stroke = pixel + pixel / 2;
    const float top = std::floor((font_pixels - static_cast<float>(capital_rows * pixel)) / 2);
    std::vector<int> places;
    for (const std::string_view letter : carved_letters) {
        const std::vector<std::string_view> rows = carved_rows(letter[0]);
        const int width = static_cast<int>(rows[0].size() - 1) * pixel + stroke;
        places.push_back(atlas.AddCustomRectFontGlyph(&font, static_cast<ImWchar>(letter[0]), width,
                                                      static_cast<int>(rows.size()) * pixel,
                                                      static_cast<float>(width + pixel), {0, top}));
    }
    unsigned char* texels = nullptr;
    int atlas_width = 0;
    atlas.GetTexDataAsAlpha8(&texels, &atlas_width, nullptr);
    for (const int place : places) {
        const ImFontAtlasCustomRect& rect = *atlas.GetCustomRectByIndex(place);
        const std::vector<std::string_view> rows = carved_rows(static_cast<char>(rect.GlyphID));
        for (int y = 0; y < rect.Height; ++y) {
            unsigned char* line = texels + static_cast<ptrdiff_t>(rect.Y + y) * atlas_width + rect.X;
            for (const char mark : rows[y / pixel]) {
                std::fill_n(line, mark == '#' ? stroke : 0, UINT8_MAX);
                line += pixel;
            }
        }
    }
}

} // namespace farvox::client::ui
