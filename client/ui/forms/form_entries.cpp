#include "client/ui/forms/form_entries.hpp"

#include "common/base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace farvox::client::ui {
namespace {

constexpr double typing_pause_s = 0.2;

// With a point or a comma.
std::optional<double> read_typed_number(std::string text) {
    std::ranges::replace(text, ',', '.');
    const std::string_view digits = trim(text);
    double number = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed);
    return error == std::errc() && end == digits.data() + digits.size() && std::isfinite(number) ? std::optional(number)
                                                                                                 : std::nullopt;
}

bool may_enter(const Widget& input, const WidgetValue& value) {
    const auto is_barred = [&](const Widget& option) { return option.disabled && value == WidgetValue(option.id); };
    return value == input.value ||
           (!input.disabled && check_value(input, value) && std::ranges::none_of(input.children, is_barred));
}

} // namespace

void FormEntries::follow(const Form& form) {
    std::map<std::string, Entry, std::less<>> next;
    for_each_widget(form.widgets, [&](const Widget& input) {
        if (input.is_input()) {
            const auto old = entries_.find(input.id);
            const bool stays = old != entries_.end() && old->second.value_revision == input.value_revision &&
                               may_enter(input, old->second.value);
            next[input.id] = stays ? old->second : Entry{input.value, input.value_revision};
        }
    });
    entries_ = std::move(next);
}

void FormEntries::enter(const Widget& input, const WidgetValue& value, double now_s) {
    Entry& entry = entries_.at(input.id);
    if (value == entry.value || !may_enter(input, value)) {
        return;
    }
    entry.value = value;
    if (input.notifies) {
        const bool is_click = input.has_options() || input.kind == WidgetKind::checkbox;
        entry.notice_due_s = now_s + (is_click ? 0 : typing_pause_s);
    }
}

bool FormEntries::enter_typed(const Widget& input, const std::string& text, double now_s) {
    if (input.kind != WidgetKind::number) {
        enter(input, text, now_s);
        return value(input) == WidgetValue(text);
    }
    const std::optional<double> typed = read_typed_number(text);
    if (typed) {
        enter(input, nearest_step(input, *typed), now_s);
    }
    return typed && value(input) == WidgetValue(*typed);
}

WidgetValues FormEntries::values() const {
    WidgetValues values;
    for (const auto& [id, entry] : entries_) {
        values[id] = entry.value;
    }
    return values;
}

std::optional<std::string> FormEntries::take_notice(double now_s) {
    for (auto& [id, entry] : entries_) {
        if (entry.notice_due_s && *entry.notice_due_s <= now_s) {
            entry.notice_due_s.reset();
            return id;
        }
    }
    return std::nullopt;
}

void FormEntries::drop_notices() {
    for (auto& [id, entry] : entries_) {
        entry.notice_due_s.reset();
    }
}

} // namespace farvox::client::ui
