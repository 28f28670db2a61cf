#include "client/ui/hud/mod_hud_layout.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cfloat>
#include <map>

namespace farvox::client::ui {
namespace {

constexpr float lane_margin_em = 0.6F;
constexpr float lane_top_em = 3.8F; // below the compass and the notices
constexpr float side_lane_em = 14;
constexpr float side_lane_share = 0.27F;
constexpr float top_lane_em = 20;
constexpr float title_lane_start = 0.23F;
constexpr float least_bar_em = 9;
constexpr float small_title_scale = 0.62F;
constexpr float least_title_scale = 0.45F;

struct Lane {
    HudArea area = HudArea::left;
    Rect rect;
    float pivot_x = 0;
};

HudStyle hud_style(bool is_small) {
    const Lettering letters = is_small ? Lettering{font(Font::debug), font(Font::debug)->FontSize} : Lettering();
    const float size = letters.size;
    return {letters, glm::round(glm::vec2(0.5F, is_small ? 0.15F : 0.25F) * size),
            std::round(size * (is_small ? 1.08F : 1.2F)), std::round(size * 0.7F)};
}

bool has_head(const HudElement& element) {
    return !element.text.empty() || !element.value.empty() || element.icon != no_item;
}

float height_of(const HudBox& box) {
    const HudElement& element = *box.element;
    const HudStyle& style = box.style;
    if (element.area == HudArea::title) {
        return title_lettering(box, FLT_MAX).size + (element.value.empty() ? 0 : style.line + 2 * style.padding.y);
    }
    const size_t lines = (has_head(element) ? 1 : 0) + box.rows + (box.rows < element.rows.size() ? 1 : 0);
    return 2 * style.padding.y + static_cast<float>(lines) * style.line + (element.bar ? style.bar : 0);
}

float width_of(const HudBox& box) {
    const HudElement& element = *box.element;
    const Lettering& letters = box.style.letters;
    const auto pair_width = [&](const std::string& text, const std::string& value) {
        return letters.width(text) + letters.width(value) + (text.empty() || value.empty() ? 0 : letters.size);
    };
    float width = pair_width(element.text, element.value) +
                  (element.icon != no_item ? box.style.line + box.style.padding.x / 2 : 0);
    for (const HudRow& row : element.rows) {
        width = std::max(width, pair_width(row.text, row.value));
    }
    const float least = element.bar || !element.rows.empty() ? least_bar_em * letters.size : 0;
    return std::max(width, least) * (element.bar && element.area == HudArea::top ? 1.5F : 1) + 2 * box.style.padding.x;
}

float gap_after(const HudBox& box) {
    return box.style.padding.y;
}

float height_of(std::span<const HudBox> boxes) {
    float height = 0;
    for (const HudBox& box : boxes) {
        height += height_of(box) + (&box != &boxes.back() ? gap_after(box) : 0);
    }
    return height;
}

// The newest of the mod that has the most.
void leave_one_out(std::vector<HudBox>& boxes) {
    const auto mod_of = [](const HudBox& box) {
        return std::string_view(box.element->name).substr(0, box.element->name.find(':'));
    };
    std::map<std::string_view, int> counts;
    for (const HudBox& box : boxes) {
        ++counts[mod_of(box)];
    }
    const auto newest = std::max_element(boxes.rbegin(), boxes.rend(), [&](const HudBox& one, const HudBox& other) {
        return counts[mod_of(one)] < counts[mod_of(other)];
    });
    boxes.erase(std::next(newest).base());
}

void fit_into(std::vector<HudBox>& boxes, float height) {
    constexpr size_t least_rows = 2;
    if (height_of(boxes) > height) {
        for (HudBox& box : boxes) {
            box.style = hud_style(true);
        }
    }
    while (height_of(boxes) > height) {
        HudBox& longest = *std::ranges::max_element(boxes, {}, &HudBox::rows);
        if (longest.rows > (boxes.size() > 1 ? least_rows : 0)) {
            --longest.rows;
        } else {
            leave_one_out(boxes);
        }
    }
}

void fill_lane(const Lane& lane, std::span<const HudElement> elements, std::vector<HudBox>& placed) {
    std::vector<HudBox> boxes;
    for (const HudElement& element : elements) {
        if (element.area == lane.area) {
            boxes.push_back({.element = &element, .style = hud_style(false), .rows = element.rows.size()});
        }
    }
    fit_into(boxes, std::max(lane.rect.size.y, 0.0F));

    // Side by side, boxes look best with one width.
    float shared_width = 0;
    for (const HudBox& box : boxes) {
        shared_width = std::max(shared_width, lane.area == HudArea::top ? 0 : width_of(box));
    }
    float y = lane.rect.corner.y + (lane.area == HudArea::title ? lane.rect.size.y - height_of(boxes) : 0);
    for (HudBox& box : boxes) {
        const float width = lane.area == HudArea::title
                                ? lane.rect.size.x
                                : std::min(std::max(width_of(box), shared_width), lane.rect.size.x);
        box.rect = {glm::floor(glm::vec2(lane.rect.corner.x + (lane.rect.size.x - width) * lane.pivot_x, y)),
                    {std::floor(width), height_of(box)}};
        y += box.rect.size.y + gap_after(box);
        placed.push_back(box);
    }
}

} // namespace

Lettering title_lettering(const HudBox& box, float room) {
    const bool is_small = box.style.padding.y < hud_style(false).padding.y;
    const std::string& text = box.element->text;
    Lettering letters = Lettering::for_text(text, Font::title, is_small ? small_title_scale : 1);
    const float least = std::max(letters.size * least_title_scale, em());
    letters.size = std::floor(std::clamp(letters.size * room / std::max(letters.width(text), 1.0F),
                                         std::min(least, letters.size), letters.size));
    return letters;
}

std::vector<HudBox> lay_out_hud(std::span<const HudElement> elements, glm::vec2 screen) {
    const float margin = std::round(em(lane_margin_em));
    const float top = std::round(em(lane_top_em));
    const float side = std::floor(std::min(em(side_lane_em), screen.x * side_lane_share));
    const float middle = std::max(screen.x - 2 * (side + 2 * margin), 0.0F);
    const float centre = std::min(middle, em(top_lane_em));
    const float upper_end = std::floor(screen.y * left_lane_end);
    const float title_top = std::max(std::floor(screen.y * title_lane_start), top);
    const bool has_title = std::ranges::count(elements, HudArea::title, &HudElement::area) > 0;

    std::vector<HudBox> placed;
    for (const Lane& lane : {
             Lane{HudArea::left, {{margin, top}, {side, upper_end - top}}, 0},
             Lane{HudArea::right,
                  {{screen.x - margin - side, top}, {side, std::floor(screen.y * right_lane_end) - top}},
                  1},
             Lane{HudArea::top,
                  {{(screen.x - centre) / 2, top}, {centre, (has_title ? title_top : upper_end) - top}},
                  0.5F},
             Lane{HudArea::title, {{(screen.x - middle) / 2, title_top}, {middle, upper_end - title_top}}, 0.5F},
         }) {
        fill_lane(lane, elements, placed);
    }
    return placed;
}

} // namespace farvox::client::ui
