// What a server's mods show to a bot: forms, the HUD and markers. Each is a copy, and their layouts never change.
#pragma once

#include <farvox/records.hpp>

#include <variant>

namespace farvox::bot {

// A checkbox has a bool, a number, slider or progress bar a double, a field its text, and a choice or list the id of an
// option. Other widgets have none.
struct WidgetValue : std::variant<std::monostate, bool, double, std::string> {
    using variant::variant;
    WidgetValue(int number) : variant(static_cast<double>(number)) {}
};

using FormValues = std::map<std::string, WidgetValue>; // By the id of an input.

struct FormSlot {
    int number = 0;   // For Bot::move_items.
    std::string item; // Empty for none.
    int amount = 0;
};

struct Widget {
    std::string type; // As mods name it: "text", "button", "field", "row" and so on. A later release may add more.
    std::string id;
    std::string text;
    std::string detail; // Also a field's hint.
    WidgetValue value;
    double min = 0;
    double max = 0;
    double step = 0;
    bool disabled = false;
    std::string item; // That it shows, or whose icon it has.
    int amount = 0;
    std::vector<FormSlot> slots;
    std::vector<Widget> children; // Also the options of a choice or a list.
};

struct Form {
    std::string name; // "shop:counter"
    std::string title;
    std::vector<Widget> widgets;
    uint64_t version = 0; // Tells it from other forms, and from its own updates.
};

struct HudRow {
    std::string text;
    std::string value;
};

struct HudElement {
    std::string name; // "shop:money"
    std::string area; // "left", "top", "right", "title", "gauge", "veil" or "shortcut"
    std::string text;
    std::string value; // Also a title's subtitle, and a gauge's points.
    std::optional<double> bar;
    std::vector<HudRow> rows;
};

struct Marker {
    std::string name;
    std::string label;
    Point position;
};

} // namespace farvox::bot
