// The fonts of a window with no picture, and seeded texts and forms to lay out in it.
#pragma once

#include "client/ui/kit/text_lines.hpp"
#include "protocol/wire/forms.hpp"

#include <random>

namespace farvox::client::ui {

inline void fit_window(Theme& theme, glm::vec2 size) {
    if (theme.fit(to_imgui(size), 1)) {
        ImGui::GetIO().Fonts->Build();
    }
}

inline std::string random_text(std::mt19937& random) {
    constexpr std::array words{"a ", "Buy ", "Новая ", "##", "%s ", "unbreakable_word_of_some_length ", "12 "};
    std::string text;
    for (size_t count = random() % (random() % 8 == 0 ? 12 : 3); count > 0; --count) {
        text += words.at(random() % words.size());
    }
    return text;
}

// It passes check_form().
inline std::vector<Widget> random_widgets(std::mt19937& random, int depth, int& next_id) {
    std::vector<Widget> widgets;
    for (size_t count = random() % 5; count > 0 && next_id < 50; --count) {
        Widget widget{.kind = static_cast<WidgetKind>(random() % widget_kind_names.size()),
                      .id = std::to_string(++next_id),
                      .text = random_text(random),
                      .max = 10,
                      .step = 1,
                      .lines = static_cast<uint8_t>(random() % 4),
                      .columns = static_cast<uint8_t>(random() % 5),
                      .slot_count = static_cast<uint8_t>(random() % 20),
                      .align = static_cast<Alignment>(random() % 3),
                      .grows = random() % 4 == 0};
        widget.kind = widget.kind == WidgetKind::option ? WidgetKind::row : widget.kind;
        for (size_t options = widget.has_options() ? 1 + random() % 8 : 0; options > 0; --options) {
            widget.children.push_back(
                {.kind = WidgetKind::option, .id = std::to_string(options), .text = random_text(random)});
        }
        if (widget.is_group() && depth > 0) {
            widget.children = random_widgets(random, depth - 1, next_id);
        }
        widget.value = widget.is_input() ? initial_value(widget) : WidgetValue();
        widgets.push_back(widget);
    }
    return widgets;
}

} // namespace farvox::client::ui
