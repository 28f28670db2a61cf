// A form as both sides know it: a tree of widgets, and what an answer to it may hold. protocol/schema/forms.fbs says
// what each field means.
#pragma once

#include "common/sim/items/items.hpp"

#include <array>
#include <variant>

namespace farvox {

// The numbers go over the wire and the names reach mods and bots: add to the end only.
enum class WidgetKind : uint8_t {
    text,
    heading,
    button,
    field,
    number,
    slider,
    checkbox,
    choice,
    list,
    option,
    progress,
    picture,
    item,
    slots,
    inventory,
    separator,
    space,
    row,
    column,
    card,
    grid,
    scroll,
};

constexpr auto widget_kind_names = std::to_array<std::string_view>(
    {"text",  "heading", "button",   "field",   "number", "slider", "checkbox",  "choice",
     "list",  "option",  "progress", "picture", "item",   "slots",  "inventory", "separator",
     "space", "row",     "column",   "card",    "grid",   "scroll"});

static_assert(widget_kind_names.size() == static_cast<size_t>(WidgetKind::scroll) + 1);

inline std::string_view name_of(WidgetKind kind) {
    return widget_kind_names.at(static_cast<size_t>(kind));
}

enum class Alignment : uint8_t { start, centre, end };

using WidgetValue = std::variant<std::monostate, bool, double, std::string>;
using WidgetValues = std::map<std::string, WidgetValue, std::less<>>; // by the id of an input

struct Widget {
    WidgetKind kind = WidgetKind::text;
    std::string id;
    std::string text;
    std::string detail;
    std::string tooltip;
    WidgetValue value;
    uint32_t value_revision = 0;
    double min = 0;
    double max = 0;
    double step = 0;
    uint8_t lines = 0;
    uint8_t columns = 0;
    uint8_t first_slot = 0;
    uint8_t slot_count = 0;
    Alignment align = Alignment::start;
    std::optional<Rgb> colour;
    ItemStack items;
    std::string picture;

    bool grows = false;
    bool disabled = false;
    bool primary = false;
    bool closes = false;
    bool notifies = false;
    bool live = false;
    bool secret = false;
    bool no_putting = false;
    bool no_taking = false;

    std::vector<ItemId> accepts; // all that may be put into slots, unless it is empty; only the server knows
    std::vector<Widget> children;

    bool is_input() const { return kind >= WidgetKind::field && kind <= WidgetKind::list; }
    bool has_options() const { return kind == WidgetKind::choice || kind == WidgetKind::list; }
    bool is_group() const { return kind >= WidgetKind::row; }

    bool operator==(const Widget&) const = default;
};

struct Form {
    uint32_t id = 0;
    uint32_t revision = 0;
    std::string name;
    std::string title;
    std::vector<Widget> widgets;

    bool operator==(const Form&) const = default;
};

// Parents before their children.
template <typename Widgets, typename Visit>
void for_each_widget(Widgets& widgets, const Visit& visit) {
    for (auto& widget : widgets) {
        visit(widget);
        for_each_widget(widget.children, visit);
    }
}

// The button or input of that id. Null if there is none.
const Widget* find_widget(std::span<const Widget> widgets, std::string_view id);

// Its bounds, ids, texts and values. An input may still lack its value. An error names the widget, as "widget 2.1".
Result<> check_form(const Form& form);

// What an input holds until anyone sets it.
WidgetValue initial_value(const Widget& input);

// The value of a number or slider that is nearest to `wanted`.
double nearest_step(const Widget& input, double wanted);

// `value` as the input takes it, with a number exactly on its step; or why the input cannot hold it.
Result<WidgetValue> check_value(const Widget& input, const WidgetValue& value);

// Of a title, a label, or any other text of one line. `what` names it in the error.
Result<> check_line(std::string_view what, std::string_view text);

} // namespace farvox
