#include "server/forms/open_form.hpp"

#include "common/base/text.hpp"
#include "protocol/wire/form_limits.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// All that a player may decide by.
std::vector<Widget> steady_part(std::vector<Widget> widgets) {
    for_each_widget(widgets, [](Widget& widget) {
        if (widget.live || widget.kind == WidgetKind::progress) {
            widget = {};
        }
    });
    return widgets;
}

bool is_disabled_option(const Widget& input, const WidgetValue& value) {
    return input.has_options() && std::ranges::any_of(input.children, [&](const Widget& option) {
               return option.disabled && value == WidgetValue(option.id);
           });
}

Result<WidgetValue> check_entered(const Widget& input, const WidgetValue& entered) {
    if (entered != input.value && (input.disabled || is_disabled_option(input, entered))) {
        return fail("it is disabled");
    }
    return check_value(input, entered);
}

std::string quoted_id(std::string_view id) {
    return "'" + escape_controls(id.substr(0, limits::widget_id_bytes)) + "'";
}

} // namespace

OpenForm::OpenForm(uint32_t id, Form form) : form_{.id = id} {
    update(std::move(form));
    FARVOX_ASSERT(form_.revision == steady_since_);
}

void OpenForm::carry_value_over(Widget& input, uint32_t revision) const {
    const Widget* earlier = find_widget(form_.widgets, input.id);
    const bool is_given = input.value != WidgetValue();
    if (is_given) {
        input.value = *check_value(input, input.value);
    }
    if (earlier != nullptr && earlier->kind == input.kind &&
        (is_given ? input.value == earlier->value : static_cast<bool>(check_value(input, earlier->value)))) {
        input.value = earlier->value;
        input.value_revision = earlier->value_revision;
    } else {
        input.value = is_given ? input.value : initial_value(input);
        input.value_revision = revision;
    }
}

bool OpenForm::update(Form next) {
    next.id = form_.id;
    next.revision = form_.revision;
    for_each_widget(next.widgets, [&](Widget& widget) {
        if (widget.is_input()) {
            carry_value_over(widget, form_.revision + 1);
        }
    });
    if (next == form_ && form_.revision > 0) {
        return false;
    }
    ++next.revision;
    if (next.title != form_.title || steady_part(next.widgets) != steady_part(form_.widgets)) {
        steady_since_ = next.revision;
    }
    form_ = std::move(next);
    return true;
}

Verdict OpenForm::take_answer(const message::AnswerForm& answer) {
    const Widget* sender = find_widget(form_.widgets, answer.widget);
    const bool is_outdated = answer.revision < steady_since_;
    // An input that notifies only reports, so typing in a search field may run ahead of its results.
    const bool only_reports = sender != nullptr && sender->is_input() && sender->notifies;
    if (answer.form != form_.id || answer.revision > form_.revision || (is_outdated && !only_reports)) {
        return Outcome::stale_form;
    }
    if (sender == nullptr ||
        !(only_reports || sender->kind == WidgetKind::button || sender->kind == WidgetKind::field)) {
        return {Outcome::bad_answer, fmt::format("the form has no button {}", quoted_id(answer.widget))};
    }
    if (sender->disabled) {
        return {Outcome::bad_answer, fmt::format("{} is disabled", quoted_id(answer.widget))};
    }

    WidgetValues taken;
    for (const auto& [id, entered] : answer.values) {
        const Widget* input = find_widget(form_.widgets, id);
        const bool exists = input != nullptr && input->is_input();
        if (exists && input->value_revision > answer.revision) {
            continue; // the mod has set it since
        }
        const Result<WidgetValue> value = exists ? check_entered(*input, entered) : fail("the form has no such input");
        if (value) {
            taken[id] = *value;
        } else if (!is_outdated) {
            return {Outcome::bad_answer, fmt::format("{}: {}", quoted_id(id), value.error().message)};
        } else if (input == sender) {
            return Outcome::stale_form;
        }
    }
    for_each_widget(form_.widgets, [&](Widget& widget) {
        if (const auto found = taken.find(widget.id); widget.is_input() && found != taken.end()) {
            widget.value = found->second;
        }
    });
    return {};
}

WidgetValues OpenForm::values() const {
    WidgetValues values;
    for_each_widget(form_.widgets, [&](const Widget& widget) {
        if (widget.is_input()) {
            values[widget.id] = widget.value;
        }
    });
    return values;
}

} // namespace farvox::server
