#include "client/ui/forms/form_layout.hpp"

#include "common/sim/items/inventory.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace farvox::client::ui {
namespace {

using Kind = WidgetKind;
using Boxes = std::span<WidgetBox>;

constexpr float narrowest_form_em = 19;
constexpr float widest_form_em = 40;
constexpr float widest_text_em = 26;
constexpr float least_text_em = 5;
constexpr float input_em = 11;
constexpr float least_button_em = 4;
constexpr float heading_scale = 0.75F;
constexpr float bar_em = 0.6F;
constexpr int usual_list_lines = 6;
constexpr int usual_scroll_lines = 14;
constexpr int usual_picture_lines = 5;
constexpr float least_scroll_controls = 2.5F;
constexpr float scroll_share_step = 0.125F;
constexpr int exact_scroll_depth = 2;

float sum_of(Boxes boxes, float WidgetBox::*width, float gap) {
    const auto add = [&](float sum, const WidgetBox& box) { return sum + box.*width + gap; };
    return boxes.empty() ? 0 : std::accumulate(boxes.begin(), boxes.end(), -gap, add);
}

float most_of(Boxes boxes, float WidgetBox::*width) {
    return boxes.empty() ? 0 : (*std::ranges::max_element(boxes, {}, width)).*width;
}

float pivot_of(Alignment align) {
    return static_cast<float>(align) / 2;
}

bool has_fixed_size(Kind kind) {
    return kind == Kind::picture || kind == Kind::slots || kind == Kind::inventory;
}

bool has_label_above(const Widget& widget) {
    const bool takes_one = (widget.is_input() && widget.kind != Kind::checkbox) || widget.kind == Kind::progress ||
                           widget.kind == Kind::slots || widget.kind == Kind::inventory;
    return takes_one && (!widget.text.empty() || widget.kind == Kind::slider || widget.kind == Kind::inventory ||
                         (widget.kind == Kind::progress && !widget.detail.empty()));
}

// Who takes a row's spare room: the highest rank that it has.
int growth_rank(const Widget& widget) {
    switch (widget.grows ? Kind::option : widget.kind) {
    case Kind::option:
        return 5;
    case Kind::space:
        return 4;
    case Kind::text:
    case Kind::heading:
    case Kind::checkbox:
        return 2;
    case Kind::button:
    case Kind::number:
        return 1;
    case Kind::item:
        return widget.text.empty() ? 0 : 2;
    default:
        return has_fixed_size(widget.kind) || widget.kind == Kind::separator ? 0 : 3;
    }
}

bool is_row_of_buttons(const Widget& widget) {
    const auto is_button = [](const Widget& child) { return child.kind == Kind::button; };
    const auto is_small = [](const Widget& child) {
        return child.kind == Kind::button || child.kind == Kind::space || child.kind == Kind::number;
    };
    return is_button(widget) || (widget.kind == Kind::row && std::ranges::any_of(widget.children, is_button) &&
                                 std::ranges::all_of(widget.children, is_small));
}

class Arranger {
public:
    Arranger(const FormMetrics& metrics, const FormRoom& room) : m_(metrics), room_(room) {}

    std::vector<WidgetBox> measure(std::span<const Widget> widgets) const {
        std::vector<WidgetBox> boxes;
        for (const Widget& widget : widgets) {
            WidgetBox& box = boxes.emplace_back(WidgetBox{.widget = &widget, .children = measure(widget.children)});
            const glm::vec2 widths = widget.is_group() ? group_widths(box) : leaf_widths(box);
            const float label = has_label_above(widget) ? std::min(Lettering().width(widget.text), em(input_em)) : 0;
            box.natural_width = std::max(widths.x, label);
            box.least_width = std::min(widths.y, box.natural_width);
        }
        return boxes;
    }

    // These give the height.

    float stack(Boxes boxes, float width, float gap, Alignment align = Alignment::start) const {
        float y = 0;
        for (WidgetBox& box : boxes) {
            const bool keeps_size =
                has_fixed_size(box.widget->kind) || (box.widget->kind == Kind::item && box.widget->text.empty());
            arrange(box, keeps_size ? std::min(box.natural_width, width) : width);
            const float pivot = pivot_of(box.widget->align != Alignment::start ? box.widget->align : align);
            box.rect.corner = {std::floor((width - box.rect.size.x) * pivot), y};
            y += box.rect.size.y + gap;
        }
        return boxes.empty() ? 0 : y - gap;
    }

    // Leaves room for a scroll bar if it is higher than `most`.
    float stack_within(Boxes boxes, float width, float gap, float most) const {
        // Each level that is arranged twice doubles the work, so the deep ones always leave that room.
        const float narrower = std::max(width - scroll_bar(), 1.0F);
        float height = stack(boxes, ++scroll_depth_ <= exact_scroll_depth ? width : narrower, gap);
        if (scroll_depth_ <= exact_scroll_depth && height > most) {
            height = stack(boxes, narrower, gap);
        }
        --scroll_depth_;
        return height;
    }

private:
    static float scroll_bar() { return ImGui::GetStyle().ScrollbarSize + std::round(em(0.2F)); }

    float cells(int count) const { return static_cast<float>(count) * (m_.cell + m_.cell_gap()) - m_.cell_gap(); }

    float icon_width(const Widget& widget) const { return widget.items.empty() ? 0 : m_.icon() + m_.inset() / 2; }

    float picture_height(const Widget& picture) const {
        return m_.line() * static_cast<float>(picture.lines > 0 ? picture.lines : usual_picture_lines);
    }

    // Both give the natural width and the least.

    glm::vec2 leaf_widths(WidgetBox& box) const {
        const Widget& widget = *box.widget;
        const Lettering letters = lettering_of(widget);
        float text = 0;
        for (const std::string_view line : letters.wrap(widget.text, em(widest_text_em))) {
            text = std::max(text, letters.width(line));
        }
        const float least_text = std::min(text, em(least_text_em));
        switch (widget.kind) {
        case Kind::text:
        case Kind::heading:
            return {text, least_text};
        case Kind::button:
        case Kind::option: {
            const float detail = widget.detail.empty() ? 0 : letters.width(widget.detail) + m_.gap;
            const float width = 2 * m_.inset() + icon_width(widget) + text + detail;
            return glm::vec2(std::max(width, text > em() ? em(least_button_em) : m_.control));
        }
        case Kind::checkbox:
            return glm::vec2(text, least_text) + em(2.4F);
        case Kind::number:
            return glm::vec2(
                2 * m_.control +
                em(0.6F) * static_cast<float>(fmt::format("{}", std::floor(std::max(widget.max, -widget.min))).size() +
                                              (widget.step < 1 ? 5 : 2)));
        case Kind::choice:
            return {std::min(sum_of(box.children, &WidgetBox::natural_width, m_.cell_gap()), em(widest_form_em)),
                    most_of(box.children, &WidgetBox::natural_width)};
        case Kind::list:
            return {std::clamp(most_of(box.children, &WidgetBox::natural_width) + scroll_bar(), em(input_em),
                               em(widest_text_em)),
                    em(input_em)};
        case Kind::picture:
            return glm::vec2(std::round(picture_height(widget) * room_.picture_aspect(widget.picture)),
                             em(least_text_em));
        case Kind::item:
            return m_.cell + (text > 0 ? glm::vec2(text, least_text) + m_.gap : glm::vec2(0));
        case Kind::slots:
        case Kind::inventory:
            box.columns =
                widget.kind == Kind::inventory
                    ? hotbar_slots
                    : std::clamp<int>(widget.slot_count, 1, widget.columns > 0 ? widget.columns : hotbar_slots);
            return glm::vec2(cells(box.columns));
        case Kind::separator:
        case Kind::space:
            return glm::vec2(1);
        case Kind::progress:
            return {em(least_text_em), em(least_button_em)};
        default:
            return {em(input_em), em(least_text_em)};
        }
    }

    glm::vec2 group_widths(WidgetBox& box) const {
        const glm::vec2 widest{most_of(box.children, &WidgetBox::natural_width),
                               most_of(box.children, &WidgetBox::least_width)};
        switch (box.widget->kind) {
        case Kind::row:
            return {sum_of(box.children, &WidgetBox::natural_width, m_.gap), widest.y};
        case Kind::grid: {
            const auto columns = static_cast<float>(
                std::min<size_t>(box.widget->columns > 0 ? box.widget->columns : 3, box.children.size()));
            return {std::max(columns * (widest.x + m_.gap) - m_.gap, 0.0F), widest.y};
        }
        case Kind::card:
            return widest + 2 * m_.inset();
        case Kind::scroll:
            return widest + scroll_bar();
        default:
            return widest;
        }
    }

    void arrange(WidgetBox& box, float width) const {
        width = std::max(std::floor(width), 1.0F);
        box.label_height = has_label_above(*box.widget) ? m_.line() + std::round(em(0.15F)) : 0;
        box.rect.size = {width, box.label_height + std::ceil(box.widget->is_group() ? group_height(box, width)
                                                                                    : leaf_height(box, width))};
    }

    float scrolling_height(WidgetBox& box, float width, float gap, float asked) const {
        const float most =
            std::round(std::max(asked * m_.scroll_share, std::min(asked, least_scroll_controls * m_.control)));
        box.content_height = stack_within(box.children, width, gap, most);
        return box.widget->lines > 0 ? most : std::clamp(box.content_height, std::min(m_.control, most), most);
    }

    float leaf_height(WidgetBox& box, float width) const {
        const Widget& widget = *box.widget;
        const auto lines_or = [&](int usual) { return static_cast<float>(widget.lines > 0 ? widget.lines : usual); };
        switch (widget.kind) {
        case Kind::text:
        case Kind::heading:
            box.lines = lettering_of(widget).wrap(widget.text, width);
            return static_cast<float>(box.lines.size()) * std::round(lettering_of(widget).size * 1.2F);
        case Kind::item:
            box.lines = Lettering().wrap(widget.text, std::max(width - m_.cell - m_.gap, em()));
            return std::max(m_.cell, static_cast<float>(box.lines.size()) * m_.line());
        case Kind::checkbox:
            box.lines = Lettering().wrap(widget.text, std::max(width - em(2.4F), em()));
            return static_cast<float>(box.lines.size()) * m_.line() + m_.inset() / 2;
        case Kind::field:
            return m_.control + (lines_or(1) - 1) * em();
        case Kind::slider:
            return em();
        case Kind::progress:
            return em(bar_em);
        case Kind::choice:
            return flow(box.children, width);
        case Kind::list:
            return scrolling_height(box, width, 0, lines_or(usual_list_lines) * m_.control);
        case Kind::picture:
            return std::min(picture_height(widget), width / room_.picture_aspect(widget.picture));
        case Kind::slots:
            box.columns =
                std::clamp(static_cast<int>((width + m_.cell_gap()) / (m_.cell + m_.cell_gap())), 1, box.columns);
            return std::max(cells((widget.slot_count + box.columns - 1) / box.columns), 0.0F);
        case Kind::inventory:
            return cells(inventory_slots / hotbar_slots) + m_.cell_gap() * 2;
        case Kind::separator:
            return 1;
        case Kind::space:
            return m_.gap;
        default:
            return m_.control;
        }
    }

    float group_height(WidgetBox& box, float width) const {
        const Widget& widget = *box.widget;
        switch (widget.kind) {
        case Kind::row:
            return row(box, width);
        case Kind::grid:
            return grid(box, width);
        case Kind::scroll:
            return scrolling_height(box, width, m_.gap,
                                    static_cast<float>(widget.lines > 0 ? widget.lines : usual_scroll_lines) *
                                        m_.line());
        case Kind::card: {
            const float height = stack(box.children, width - 2 * m_.inset(), std::round(m_.gap * 0.6F), widget.align);
            for (WidgetBox& child : box.children) {
                child.rect.corner += m_.inset();
            }
            return height + 2 * m_.inset();
        }
        default:
            return stack(box.children, width, m_.gap, widget.align);
        }
    }

    // Sets the width that each child of a row is to have.
    void share_out(const Widget& row, Boxes boxes, float width) const {
        const float natural = sum_of(boxes, &WidgetBox::natural_width, m_.gap);
        const auto rank_of = [](const WidgetBox& box) { return growth_rank(*box.widget); };
        const int least_rank = row.align == Alignment::start ? 1 : growth_rank({.grows = true});
        const int rank = std::max(rank_of(*std::ranges::max_element(boxes, {}, rank_of)), least_rank);

        float pool = width - natural;
        float growers = 0;
        float widest = 0;
        for (const WidgetBox& box : boxes) {
            if (rank_of(box) == rank) {
                pool += box.natural_width;
                widest = std::max(widest, box.natural_width);
                ++growers;
            }
        }
        const float slack = natural - sum_of(boxes, &WidgetBox::least_width, m_.gap);
        for (WidgetBox& box : boxes) {
            box.rect.size.x = box.natural_width;
            if (natural > width) {
                box.rect.size.x -= (natural - width) * (box.natural_width - box.least_width) / slack;
            } else if (rank_of(box) == rank) { // equal widths look best, where they fit
                box.rect.size.x =
                    pool / growers >= widest ? pool / growers : box.natural_width + (width - natural) / growers;
            }
        }
    }

    float row(WidgetBox& box, float width) const {
        const Boxes boxes = box.children;
        if (boxes.empty() || sum_of(boxes, &WidgetBox::least_width, m_.gap) > width) {
            return stack(boxes, width, m_.gap, box.widget->align);
        }
        share_out(*box.widget, boxes, width);
        float x = 0;
        for (WidgetBox& child : boxes) {
            child.rect.corner.x = std::round(x);
            x += child.rect.size.x + m_.gap;
            arrange(child, std::round(x - m_.gap) - child.rect.corner.x);
        }
        for (WidgetBox& child : boxes) {
            child.rect.corner.x += std::floor(std::max(width - (x - m_.gap), 0.0F) * pivot_of(box.widget->align));
        }
        return line_up(boxes, 0);
    }

    // Side by side, from `top` down. What lies under labels is centred on one line, and cards are as high as the row.
    static float line_up(Boxes boxes, float top) {
        const float labels = most_of(boxes, &WidgetBox::label_height);
        const auto is_pane = [](const WidgetBox& box) {
            return box.widget->kind == Kind::card || box.widget->kind == Kind::scroll || box.widget->kind == Kind::list;
        };
        const auto is_upright = [](const WidgetBox& box) {
            return box.widget->kind == Kind::separator && box.rect.size.x <= 1;
        };
        const auto is_whole = [&](const WidgetBox& box) {
            return box.widget->is_group() || is_pane(box) || is_upright(box);
        };
        const auto part_above = [&](const WidgetBox& box) { return is_whole(box) ? 0 : labels - box.label_height; };
        float height = 0;
        for (const WidgetBox& box : boxes) {
            height = std::max(height, part_above(box) + box.rect.size.y);
        }
        const bool has_panes = std::ranges::any_of(boxes, is_pane);
        for (WidgetBox& box : boxes) {
            if (box.widget->kind == Kind::card || is_upright(box)) {
                box.rect.size.y = height;
            }
            const float spare = std::max(std::floor((height - part_above(box) - box.rect.size.y) / 2), 0.0F);
            box.rect.corner.y = top + (has_panes && is_whole(box) ? 0 : part_above(box) + spare);
            if (box.label_height > 0 && !is_whole(box)) { // the label stays up with the others
                box.rect = {{box.rect.corner.x, top}, box.rect.size + glm::vec2(0, spare)};
                box.label_height += spare;
            }
        }
        return height;
    }

    float grid(WidgetBox& box, float width) const {
        const size_t asked = box.widget->columns;
        const float each = most_of(box.children, asked > 0 ? &WidgetBox::least_width : &WidgetBox::natural_width);
        const auto fitting = static_cast<size_t>(std::max((width + m_.gap) / (each + m_.gap), 1.0F));
        return in_equal_columns(box.children, asked > 0 ? std::min(asked, fitting) : fitting, width, m_.gap);
    }

    // A choice's options: in one line if they fit, and otherwise in even rows.
    float flow(Boxes options, float width) const {
        const float gap = m_.cell_gap();
        const float natural = sum_of(options, &WidgetBox::natural_width, gap);
        const auto fitting =
            static_cast<size_t>(std::max((width + gap) / (most_of(options, &WidgetBox::natural_width) + gap), 1.0F));
        if (fitting >= options.size() || natural > width) {
            const size_t rows = (options.size() + fitting - 1) / fitting;
            return in_equal_columns(options, (options.size() + rows - 1) / rows, width, gap);
        }
        float x = 0;
        for (WidgetBox& option : options) {
            arrange(option, option.natural_width + (width - natural) / static_cast<float>(options.size()));
            option.rect.corner = {x, 0};
            x += option.rect.size.x + gap;
        }
        return m_.control;
    }

    float in_equal_columns(Boxes boxes, size_t columns, float width, float gap) const {
        const float pitch = (width + gap) / static_cast<float>(columns);
        float y = 0;
        for (size_t first = 0; first < boxes.size(); first += columns) {
            const Boxes line = boxes.subspan(first, std::min(columns, boxes.size() - first));
            for (size_t place = 0; place < line.size(); ++place) {
                stack(line.subspan(place, 1), pitch - gap, 0);
                line[place].rect.corner.x += std::round(pitch * static_cast<float>(place));
            }
            y += line_up(line, y) + gap;
        }
        return std::max(y - gap, 0.0F);
    }

    FormMetrics m_;
    const FormRoom& room_;
    mutable int scroll_depth_ = 0;
};

FormLayout lay_out_with(const Form& form, const FormRoom& room, const FormMetrics& metrics) {
    const Arranger arranger(metrics, room);
    const std::span<const Widget> widgets = form.widgets;
    const size_t pinned = widgets.size() > 1 && is_row_of_buttons(widgets.back()) ? 1 : 0;
    FormLayout layout{.metrics = metrics,
                      .body_boxes = arranger.measure(widgets.first(widgets.size() - pinned)),
                      .footer_boxes = arranger.measure(widgets.last(pinned))};

    const Lettering title = Lettering::for_text(form.title, Font::heading);
    const float wanted = std::max({most_of(layout.body_boxes, &WidgetBox::natural_width),
                                   most_of(layout.footer_boxes, &WidgetBox::natural_width),
                                   title.width(form.title) + title.size + metrics.gap});
    const float bar = metrics.scroll_share < 1 ? ImGui::GetStyle().ScrollbarSize + em(0.3F) : 0;
    const float padded = std::clamp(wanted + bar, em(narrowest_form_em), em(widest_form_em)) + 2 * metrics.padding;
    layout.size.x = std::floor(std::min(std::max(std::ceil(padded), room.least_width), room.most.x));
    const float width = std::max(layout.size.x - 2 * metrics.padding, 1.0F);

    layout.title = {glm::vec2(metrics.padding, std::round(metrics.padding * 0.8F)), {width, title.size}};
    const float footer = arranger.stack(layout.footer_boxes, width, metrics.gap);
    const float below = (pinned > 0 ? metrics.gap + footer : 0) + metrics.padding;
    const float top = layout.title.end().y + metrics.gap;
    const float most = std::max(std::floor(room.most.y - top - below), metrics.control);
    layout.body_height = arranger.stack_within(layout.body_boxes, width, metrics.gap, most);
    layout.body = {{metrics.padding, top}, {width, std::clamp(layout.body_height, 1.0F, most)}};
    layout.footer = {{metrics.padding, layout.body.end().y + metrics.gap}, {width, footer}};
    layout.size.y = layout.body.end().y + below;
    return layout;
}

} // namespace

FormMetrics FormMetrics::roomy() {
    return {std::round(em(1.1F)), std::round(em(0.55F)), std::round(em(1.82F)), std::round(em(2.6F))};
}

FormMetrics FormMetrics::compact() {
    return {std::round(em(0.7F)), std::round(em(0.35F)), std::round(em(1.6F)), std::round(em(2.1F))};
}

FormLayout lay_out_form(const Form& form, const FormRoom& room) {
    FormLayout layout = lay_out_with(form, room, FormMetrics::roomy());
    for (FormMetrics metrics = FormMetrics::compact();
         layout.body_height > layout.body.size.y && metrics.scroll_share > 0;
         metrics.scroll_share -= scroll_share_step) {
        layout = lay_out_with(form, room, metrics);
    }
    return layout;
}

Lettering lettering_of(const Widget& widget) {
    return widget.kind == Kind::heading ? Lettering::for_text(widget.text, Font::heading, heading_scale) : Lettering();
}

Rect slot_rect(const WidgetBox& box, int index, const FormMetrics& metrics) {
    const float pitch = metrics.cell + metrics.cell_gap();
    const bool is_inventory = box.widget->kind == Kind::inventory;
    const int place = is_inventory ? (index + inventory_slots - hotbar_slots) % inventory_slots : index;
    const float apart = is_inventory && index < hotbar_slots ? metrics.cell_gap() * 2 : 0;
    const float width = pitch * static_cast<float>(box.columns) - metrics.cell_gap();
    const glm::ivec2 cell{place % box.columns, place / box.columns};
    const glm::vec2 first{std::floor(std::max(box.rect.size.x - width, 0.0F) / 2), box.label_height + apart};
    return {first + glm::vec2(cell) * pitch, glm::vec2(metrics.cell)};
}

} // namespace farvox::client::ui
