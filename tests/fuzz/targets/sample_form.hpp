// A form with every kind of widget, for both sides.
#pragma once

#include "protocol/wire/forms.hpp"

namespace farvox::fuzz {

inline Form sample_form() {
    Form form{.id = 1, .revision = 1, .name = "m:form", .title = "Title"};
    for (size_t number = 0; number < widget_kind_names.size(); ++number) {
        Widget widget{.kind = static_cast<WidgetKind>(number),
                      .id = std::string(widget_kind_names.at(number)),
                      .max = 9,
                      .step = 1};
        if (widget.has_options()) {
            widget.children = {{.kind = WidgetKind::option, .id = "a", .items = {1, 2}},
                               {.kind = WidgetKind::option, .id = "b", .disabled = true}};
        } else if (widget.is_group()) {
            widget.children = {{.text = "one\ntwo", .colour = Rgb{1, 2, 3}}};
        }
        widget.value = widget.is_input() ? initial_value(widget) : WidgetValue();
        widget.slot_count = widget.kind == WidgetKind::slots ? 2 : 0;
        widget.notifies = widget.kind == WidgetKind::slider;
        if (widget.kind != WidgetKind::option) {
            form.widgets.push_back(widget);
        }
    }
    return form;
}

} // namespace farvox::fuzz
