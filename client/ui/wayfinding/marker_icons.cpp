#include "client/ui/wayfinding/marker_icons.hpp"

#include "client/ui/kit/skin.hpp"

#include <glm/common.hpp>

namespace farvox::client::ui {
namespace {

constexpr int icon_art_side = 9;
constexpr int icon_cell_side = icon_art_side + 2; // with its outline
constexpr int icons_per_band = 9;

// In the order of MarkerIcon. `#` takes the marker's colour, `+` its shade, and `k` is ink.
constexpr std::array<std::string_view, 18> icon_art{
    // pin, flag, star, home, bed, grave, beacon, tower, village
    "..#####.. .+####... ....#.... ....#.... ......... ..#####.. ....#.... .#.#.#.#. ......#..",
    ".#######. .+######. ....#.... ...###... +........ .#######. #..###..# .#######. .....###.",
    ".###k###. .+####### ...###... ..#####.. +........ .###k###. .#.###.#. .+++++++. ..#.#####",
    ".##kkk##. .+######. ######### .#######. +##k##### .##kkk##. ...###... ..#####.. .###.+++.",
    ".###k##+. .+..+++.. .#######. ######### +##k##### .###k###. ..+++++.. ..##k##.. #####+k+.",
    "..####+.. .+....... ..#####.. .+++++++. +++++++++ .###k###. ...+++... ..#####.. .+++k+++.",
    "...##+... .+....... ..##+##.. .++kkk++. +++++++++ .#######. ...+k+... ..#####.. .+++k+++.",
    "...##+... .+....... .##+.+##. .++kkk++. +.......+ .#######. ..++k++.. ..##k##.. .+k+k+k+.",
    "....+.... +++...... .#+...+#. .++kkk++. ......... +++++++++ .+++++++. .###k###. .+k+k+k+.",
    // cave, ruin, ship, tree, skull, chest, question, person
    "......... #####.... ....+.... ...###... ..#####.. ......... ..#####.. ...###...",
    "...###... +++++.... ....+#... .#######. .#######. .#######. .##+++##. ..#####..",
    "..#####.. .#+...... ...#+##.. ######### ######### ######### .##...##. ..#####..",
    ".###+###. .#+...#.. ..##+###. ########+ #kk###kk# ######### .....##+. ..#####..",
    ".##kkk##. .#+...#+. .###+#### +######++ #kk###kk# kkkk#kkkk ....##+.. ...+++...",
    "##kkkkk## .#+...#+. ....+.... .+++++++. ####k#### ++++#++++ ....##... ..#####..",
    "#+kkkkk+# .#+...#+. +++++++++ ....+.... .+#####+. +++++++++ ......... .#######.",
    "#+kkkkk+# .#+.#.#+. .+++++++. ....+.... ..#k#k#.. +++++++++ ....##... .#######.",
    "++kkkkk++ +++++++++ ..+++++.. ...+++... ..#k#k#.. ......... ....++... .+++++++.",
};

char icon_letter(int icon, int x, int y) {
    if (x < 0 || y < 0 || x >= icon_art_side || y >= icon_art_side) {
        return '.';
    }
    return icon_art.at(icon / icons_per_band * icon_art_side + y).at(icon % icons_per_band * (icon_art_side + 1) + x);
}

Rgba icon_pixel(int icon, int x, int y) {
    constexpr Rgba ink{26, 20, 20};
    switch (icon_letter(icon, x, y)) {
    case '#':
        return {255, 255, 255};
    case '+':
        return {188, 176, 170};
    case 'k':
        return ink;
    default:
        const auto is_art = [&](int dx, int dy) { return icon_letter(icon, x + dx, y + dy) != '.'; };
        return is_art(-1, 0) || is_art(1, 0) || is_art(0, -1) || is_art(0, 1) ? ink : Rgba{.a = 0};
    }
}

Image paint_icon_atlas() {
    Image atlas = Image::filled(icon_cell_side * static_cast<int>(marker_icon_names.size()), icon_cell_side);
    for (int y = 0; y < atlas.height; ++y) {
        for (int x = 0; x < atlas.width; ++x) {
            atlas.at(x, y) = icon_pixel(x / icon_cell_side, x % icon_cell_side - 1, y - 1);
        }
    }
    return atlas;
}

} // namespace

MarkerIcons::MarkerIcons() : atlas_(paint_icon_atlas()) {}

float MarkerIcons::side() {
    return icon_cell_side * std::max(art_pixel(), 2.0F);
}

void MarkerIcons::paint(ImDrawList& canvas, MarkerIcon icon, glm::vec2 centre, ImU32 colour) const {
    constexpr float share = 1.0F / marker_icon_names.size();
    const float left = share * static_cast<float>(icon);
    const glm::vec2 corner = glm::floor(centre - side() / 2);
    canvas.AddImage(atlas_.id(), to_imgui(corner), to_imgui(corner + side()), {left, 0}, {left + share, 1}, colour);
}

void MarkerIcons::paint(const Waypoint& waypoint, glm::vec2 centre, float opacity) const {
    paint(*ImGui::GetBackgroundDrawList(), waypoint.icon, centre,
          faded(colour_or(waypoint.colour, colour::accent), opacity));
}

Lettering marker_lettering() {
    return {font(Font::debug), font(Font::debug)->FontSize};
}

} // namespace farvox::client::ui
