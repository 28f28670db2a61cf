#include "client/ui/hud/mod_hud.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace farvox::client::ui {
namespace {

void paint_pair(const HudStyle& style, Rect room, const HudRow& row, ImU32 text_ink, ImU32 value_ink) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const Lettering& letters = style.letters;
    if (!row.value.empty()) {
        const float most = std::max(room.size.x * 0.6F,
                                    room.size.x - letters.width(row.text) - (row.text.empty() ? 0 : style.padding.x));
        letters.paint(canvas, row.value, room.cut_right(std::min(letters.width(row.value), most), style.padding.x),
                      value_ink, 1);
    }
    letters.paint(canvas, row.text, room, text_ink);
}

void paint_element(const HudBox& box, ItemCells& cells) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const HudElement& element = *box.element;
    const HudStyle& style = box.style;
    fill(canvas, box.rect, colour::veil);

    Rect line{box.rect.corner + style.padding, {box.rect.size.x - 2 * style.padding.x, style.line}};
    if (!element.text.empty() || !element.value.empty() || element.icon != no_item) {
        Rect head = line;
        if (element.icon != no_item) {
            cells.paint_stack(canvas, head.cut_left(style.line, style.padding.x / 2).corner, style.line,
                              {element.icon, 1});
        }
        const bool colours_text = !element.rows.empty() || (element.value.empty() && !element.bar);
        const ImU32 text_ink = colours_text
                                   ? colour_or(element.colour, element.rows.empty() ? colour::text : colour::accent)
                                   : colour::text;
        paint_pair(style, head, {element.text, element.value}, text_ink,
                   element.bar ? colour::text : colour_or(element.colour, colour::accent));
        line.corner.y += style.line;
    }
    if (element.bar) {
        paint_bar(canvas, Rect{line.corner, {line.size.x, style.bar}}.inset({0, std::round(style.bar * 0.2F)}),
                  *element.bar, colour_or(element.colour, colour::accent));
        line.corner.y += style.bar;
    }
    for (const HudRow& row : std::span(element.rows).first(box.rows)) {
        paint_pair(style, line, row, colour_or(row.colour, colour::text), colour::text);
        line.corner.y += style.line;
    }
    if (box.rows < element.rows.size()) {
        style.letters.paint(canvas, fmt::format("and {} more", element.rows.size() - box.rows), line, colour::muted);
    }
}

void paint_title(const HudBox& box) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const HudElement& title = *box.element;
    const float below = title.value.empty() ? 0 : box.style.line + 2 * box.style.padding.y;
    const Rect room{box.rect.corner, box.rect.size - glm::vec2(0, below)};
    const Lettering large = title_lettering(box, room.size.x);
    const float edge = std::max(std::round(large.size / 30), 1.0F);
    for (const glm::vec2 offset : {glm::vec2(-1, 0), glm::vec2(1, 0), glm::vec2(0, -1), glm::vec2(0, 1),
                                   glm::vec2(1, 1.5F), glm::vec2(-1, 1.5F)}) {
        large.paint(canvas, title.text, room.moved(offset * edge), colour::veil, 0.5F);
    }
    large.paint(canvas, title.text, room, colour_or(title.colour, colour::text), 0.5F);

    if (below > 0) {
        const float width = std::min(box.style.letters.width(title.value) + 2 * box.style.padding.x, room.size.x);
        const Rect plate{{room.centre().x - width / 2, room.end().y}, {width, below}};
        fill(canvas, plate, colour::veil);
        box.style.letters.paint(canvas, title.value, plate.inset({box.style.padding.x, 0}), colour::text, 0.5F);
    }
}

std::vector<HudElement> name_keys(std::vector<HudElement> elements, const Bindings& keys) {
    for (HudElement& element : elements) {
        for (HudRow& row : element.rows) {
            for (size_t index = 0; row.value.starts_with('{') && index < bindable_actions; ++index) {
                const auto action = static_cast<Action>(index);
                row.value =
                    row.value == fmt::format("{{{}}}", words_of(action).setting) ? keys.label_of(action) : row.value;
            }
        }
    }
    return elements;
}

} // namespace

void ModHud::draw(const BoardPtr<HudElement>& elements, ItemCells& cells, const Bindings& keys) {
    const glm::vec3 screen{screen_size(), em()};
    if (elements != elements_ || screen != laid_out_for_ || keys != keys_) {
        elements_ = elements;
        laid_out_for_ = screen;
        keys_ = keys;
        with_keys_ = name_keys(*elements, keys);
        boxes_ = lay_out_hud(with_keys_, screen_size());
    }
    for (const HudBox& box : boxes_) {
        if (box.element->area == HudArea::title) {
            paint_title(box);
        } else {
            paint_element(box, cells);
        }
    }
}

} // namespace farvox::client::ui
