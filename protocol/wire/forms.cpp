#include "protocol/wire/forms.hpp"

#include "common/base/text.hpp"
#include "protocol/wire/form_limits.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace farvox {
namespace {

// Numbers are kept to millionths, so that three steps of 0.1 are 0.3.
constexpr double number_grain = 1'000'000;
constexpr double least_step = 0.001;

bool is_plain_lines(std::string_view text) {
    return std::ranges::all_of(split(text, '\n'), is_plain_text);
}

size_t count_characters(std::string_view text) {
    size_t count = 0;
    for (; !text.empty(); ++count) {
        take_character(text);
    }
    return count;
}

Result<WidgetValue> check_text_value(const Widget& field, const std::string& text) {
    if (!(field.lines > 1 ? is_plain_lines(text) : is_plain_text(text))) {
        return fail("it holds control characters, or is not UTF-8");
    }
    if (const size_t count = count_characters(text); static_cast<double>(count) > field.max) {
        return fail("it takes at most {} characters, not {}", field.max, count);
    }
    return text;
}

Result<WidgetValue> check_number_value(const Widget& input, double number) {
    if (!(number >= input.min && number <= input.max)) {
        return fail("it runs from {} to {}, and is not {}", input.min, input.max, number);
    }
    const double nearest = nearest_step(input, number);
    if (std::abs(nearest - number) > 1 / number_grain) {
        return fail("it goes from {} in steps of {}, and is not {}", input.min, input.step, number);
    }
    return nearest;
}

Result<WidgetValue> check_option_value(const Widget& input, const std::string& id) {
    const auto option = std::ranges::find(input.children, id, &Widget::id);
    if (option == input.children.end() && !(id.empty() && input.kind == WidgetKind::list)) {
        return fail("it has no option '{}'", escape_controls(id.substr(0, limits::widget_id_bytes)));
    }
    return id;
}

// Walks a form once, and keeps the sums that are bounded.
class FormChecker {
public:
    Result<> check_all(std::span<const Widget> widgets, const Widget* parent) {
        if (!widgets.empty() && path_.size() == limits::form_depth) {
            return fail("widgets are nested more than {} deep", limits::form_depth);
        }
        std::set<std::string_view> option_ids;
        path_.push_back(0);
        for (const Widget& widget : widgets) {
            ++path_.back();
            const bool among_options = parent != nullptr && parent->has_options();
            if (const Result<> sound = check(widget, among_options, among_options ? option_ids : ids_); !sound) {
                return fail("widget {} ({}): {}", path_text(), name_of(widget.kind), sound.error().message);
            }
            FARVOX_TRY(check_all(widget.children, &widget));
        }
        path_.pop_back();
        return {};
    }

private:
    std::string path_text() const {
        std::string text;
        for (const int place : path_) {
            text += fmt::format("{}{}", text.empty() ? "" : ".", place);
        }
        return text;
    }

    Result<> check(const Widget& widget, bool among_options, std::set<std::string_view>& ids) {
        if (++widgets_ > limits::form_widgets) {
            return fail("a form has at most {} widgets and options", limits::form_widgets);
        }
        if ((widget.kind == WidgetKind::option) != among_options) {
            return fail("a choice and a list hold options, and nothing else does");
        }
        if (!widget.children.empty() && !widget.is_group() && !widget.has_options()) {
            return fail("it holds no other widgets");
        }
        FARVOX_TRY(check_texts(widget));
        if (widget.is_input() || among_options || widget.kind == WidgetKind::button) {
            if (widget.id.empty()) {
                return fail("it needs an id");
            }
            if (!ids.insert(widget.id).second) {
                return fail("the id '{}' is used twice", widget.id);
            }
        }
        FARVOX_TRY(check_numbers(widget));
        return widget.is_input() ? check_input(widget) : Result<>();
    }

    Result<> check_texts(const Widget& widget) {
        const auto* value = std::get_if<std::string>(&widget.value);
        text_bytes_ += widget.id.size() + widget.text.size() + widget.detail.size() + widget.tooltip.size() +
                       widget.picture.size() + (value != nullptr && !widget.is_input() ? value->size() : 0);
        if (text_bytes_ > limits::form_text_bytes) {
            return fail("a form has at most {} bytes of text", limits::form_text_bytes);
        }
        if (widget.id.size() > limits::widget_id_bytes || !is_plain_text(widget.id)) {
            return fail("an id is plain text of at most {} bytes", limits::widget_id_bytes);
        }
        if (!is_plain_lines(widget.text) || !is_plain_lines(widget.tooltip)) {
            return fail("its text holds control characters, or is not UTF-8");
        }
        if (widget.kind != WidgetKind::text) {
            FARVOX_TRY(check_line("its text", widget.text));
        }
        FARVOX_TRY(check_line("its picture's name", widget.picture));
        return check_line("its detail", widget.detail);
    }

    static Result<> check_numbers(const Widget& widget) {
        const auto is_bounded = [](double number) { return std::abs(number) <= limits::widget_number; };
        const auto* value = std::get_if<double>(&widget.value);
        if (!is_bounded(widget.min) || !is_bounded(widget.max) || !is_bounded(widget.step) ||
            (value != nullptr && !is_bounded(*value))) {
            return fail("its numbers run from -{0} to {0}", limits::widget_number);
        }
        if (widget.min > widget.max) {
            return fail("its min, {}, is above its max, {}", widget.min, widget.max);
        }
        if ((widget.kind == WidgetKind::number || widget.kind == WidgetKind::slider) && widget.step < least_step) {
            return fail("its step is at least {}, not {}", least_step, widget.step);
        }
        if (widget.lines > limits::widget_lines || widget.columns > limits::widget_columns) {
            return fail("it has at most {} lines and {} columns", limits::widget_lines, limits::widget_columns);
        }
        if (size_t{widget.first_slot} + widget.slot_count > limits::container_slots) {
            return fail("a container has at most {} slots", limits::container_slots);
        }
        return {};
    }

    Result<> check_input(const Widget& input) {
        if (++inputs_ > limits::form_inputs) {
            return fail("a form has at most {} inputs", limits::form_inputs);
        }
        field_characters_ += input.kind == WidgetKind::field ? input.max : 0;
        if (field_characters_ > limits::form_field_characters || (input.kind == WidgetKind::field && input.max < 1)) {
            return fail("a field takes 1 character or more, and all of a form's take at most {}",
                        limits::form_field_characters);
        }
        if (input.kind == WidgetKind::choice && input.children.empty()) {
            return fail("it needs options");
        }
        if (!std::holds_alternative<std::monostate>(input.value)) {
            if (const Result<WidgetValue> value = check_value(input, input.value); !value) {
                return fail("its value does not fit: {}", value.error().message);
            }
        }
        return {};
    }

    std::vector<int> path_; // each counted from 1
    std::set<std::string_view> ids_;
    size_t widgets_ = 0;
    size_t inputs_ = 0;
    size_t text_bytes_ = 0;
    double field_characters_ = 0;
};

} // namespace

const Widget* find_widget(std::span<const Widget> widgets, std::string_view id) {
    for (const Widget& widget : widgets) {
        if (widget.id == id && (widget.is_input() || widget.kind == WidgetKind::button)) {
            return &widget;
        }
        if (const Widget* inside = find_widget(widget.children, id)) {
            return inside;
        }
    }
    return nullptr;
}

Result<> check_form(const Form& form) {
    FARVOX_TRY(check_line("the name", form.name));
    FARVOX_TRY(check_line("the title", form.title));
    return FormChecker().check_all(form.widgets, nullptr);
}

WidgetValue initial_value(const Widget& input) {
    switch (input.kind) {
    case WidgetKind::checkbox:
        return false;
    case WidgetKind::number:
    case WidgetKind::slider:
        return nearest_step(input, 0);
    case WidgetKind::choice: {
        const auto open = std::ranges::find(input.children, false, &Widget::disabled);
        return (open != input.children.end() ? *open : input.children.front()).id;
    }
    default:
        return std::string();
    }
}

double nearest_step(const Widget& input, double wanted) {
    const double last = std::floor((input.max - input.min + 1 / number_grain) / input.step);
    const double steps = std::clamp(std::round((wanted - input.min) / input.step), 0.0, last);
    const double rounded = std::round((input.min + steps * input.step) * number_grain) / number_grain;
    return std::clamp(rounded, input.min, input.max) + 0.0; // never -0
}

Result<WidgetValue> check_value(const Widget& input, const WidgetValue& value) {
    FARVOX_ASSERT(input.is_input());
    if (input.kind == WidgetKind::checkbox) {
        return std::holds_alternative<bool>(value) ? Result<WidgetValue>(value) : fail("it takes true or false");
    }
    if (input.kind == WidgetKind::number || input.kind == WidgetKind::slider) {
        const auto* number = std::get_if<double>(&value);
        return number != nullptr ? check_number_value(input, *number) : fail("it takes a number");
    }
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr) {
        return fail("it takes {}", input.has_options() ? "the id of an option" : "a text");
    }
    return input.has_options() ? check_option_value(input, *text) : check_text_value(input, *text);
}

Result<> check_line(std::string_view what, std::string_view text) {
    if (text.size() > limits::form_line_bytes) {
        return fail("{} has at most {} bytes, not {}", what, limits::form_line_bytes, text.size());
    }
    if (!is_plain_text(text)) {
        return fail("{} is one line of UTF-8, with no control characters", what);
    }
    return {};
}

} // namespace farvox
