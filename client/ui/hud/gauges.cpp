#include "client/ui/hud/gauges.hpp"

#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/text_lines.hpp"
#include "client/ui/kit/widgets.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace farvox::client::ui {
namespace {

constexpr ImU32 heart_colour = IM_COL32(232, 66, 58, 255);
constexpr ImU32 bubble_colour = IM_COL32(140, 208, 255, 255);
constexpr ImU32 empty_symbol = IM_COL32(14, 12, 16, 170);
constexpr float icon_overhang = 0.24F; // of a symbol's side, since an item's picture has a margin

// Within an outline, which neighbours share. Its colour is `l` where it is lit, `d` in the shade and `o` between.
constexpr int symbol_pixels = 7;
constexpr float symbols_in_a_row = 10;
using Symbol = std::array<std::string_view, symbol_pixels + 2>;
constexpr Symbol heart{"  kk kk",  " kookook", "koloooook", "koooooodk", "koooooddk",
                       " koooddk", "  koddk",  "   kdk",    "    k"};
constexpr Symbol bubble{"   kkk",    "  koook",  " koloook", "koloooook", "koooooodk",
                        "koooooodk", " koooddk", "  kdddk",  "   kkk"};

void paint_symbol(const Symbol& symbol, glm::vec2 corner, float pixel, int halves, ImU32 colour) {
    constexpr ImU32 outline = IM_COL32(26, 14, 14, 255);
    const std::array empty{outline, empty_symbol, empty_symbol, empty_symbol};
    const std::array full{outline, shaded(colour, 0.8F), colour, shaded(colour, -0.28F)};
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    corner = glm::floor(corner - pixel);
    paint_sprite(canvas, {symbol, "klod", halves == 2 ? full : empty}, corner, pixel);
    if (halves == 1) {
        canvas.PushClipRect(to_imgui(corner), to_imgui(corner + pixel * glm::vec2(5, symbol.size())));
        paint_sprite(canvas, {symbol, "klod", full}, corner, pixel);
        canvas.PopClipRect();
    }
}

// Gauges that are stacked upwards, and fill from the outer edge towards the middle of the screen.
class GaugeStack {
public:
    GaugeStack(glm::vec2 base, bool is_at_right) : base_(base), is_at_right_(is_at_right) {}

    float height() const { return static_cast<float>(rows_) * (pitch_ + pixel_); }

    void add(const Symbol& symbol, int points, int max_points, ImU32 colour) {
        add_row(points, max_points,
                [&](glm::vec2 corner, int halves) { paint_symbol(symbol, corner, pixel_, halves, colour); });
    }

    void add(ItemCells& cells, const HudElement& gauge) {
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        const float margin = std::round(pitch_ * icon_overhang);
        const float side = pitch_ - pixel_ + 2 * margin;
        add_row(gauge.points, gauge.max_points, [&](glm::vec2 corner, int halves) {
            corner -= margin;
            const int first_vertex = canvas.VtxBuffer.Size;
            cells.paint_stack(canvas, corner + glm::vec2(0, pixel_ / 2), side, {gauge.icon, 1});
            std::for_each(canvas.VtxBuffer.begin() + first_vertex, canvas.VtxBuffer.end(),
                          [](ImDrawVert& vertex) { vertex.col = empty_symbol; });
            if (halves > 0) {
                canvas.PushClipRect(to_imgui(corner + glm::vec2(halves == 1 ? side / 2 : 0, 0)),
                                    to_imgui(corner + side));
                cells.paint_stack(canvas, corner, side, {gauge.icon, 1});
                canvas.PopClipRect();
            }
        });
    }

private:
    void add_row(int points, int max_points, const auto& paint) {
        if (rows_ == limits::gauges_per_side) {
            return;
        }
        ++rows_;
        for (int index = 0; 2 * index < max_points; ++index) {
            const auto place = static_cast<float>(is_at_right_ ? -1 - index : index);
            paint(base_ + glm::vec2(pitch_ * place, pixel_ - height()), std::clamp(points - 2 * index, 0, 2));
        }
    }

    glm::vec2 base_;
    bool is_at_right_;
    float room_ = std::abs(screen_size().x / 2 - base_.x); // up to where the other stack begins
    float pixel_ =
        std::max(1.0F, std::min(std::round(em(0.13F)), std::floor(room_ / symbols_in_a_row / (symbol_pixels + 1))));
    float pitch_ = pixel_ * (symbol_pixels + 1);
    int rows_ = 0;
};

} // namespace

float draw_gauges(ItemCells& cells, const message::Vitals* vitals, std::span<const HudElement> of_mods,
                  glm::vec2 base) {
    GaugeStack left(base, false);
    GaugeStack right({screen_size().x - base.x, base.y}, true);
    if (vitals != nullptr) {
        left.add(heart, vitals->health, full_health, heart_colour);
    }
    if (vitals != nullptr && vitals->breath < full_breath) {
        right.add(bubble, vitals->breath * full_gauge / full_breath, full_gauge, bubble_colour);
    }
    for (const HudElement& element : of_mods) {
        if (element.area == HudArea::gauge && element.icon == no_item) {
            left.add(heart, element.points, element.max_points, colour_or(element.colour, heart_colour));
        } else if (element.area == HudArea::gauge) {
            right.add(cells, element);
        }
    }
    return std::max(left.height(), right.height());
}

} // namespace farvox::client::ui
