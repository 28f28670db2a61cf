// Gives each widget of a form its place, from the window's size and nothing else.
//
// Widths are worked out from the leaves up: each widget has a natural width and a least one. Then they are handed down:
// a column gives all of its own to each child, and a row shares its own out, or becomes a column if even the least
// widths do not fit. Heights follow from widths. A form that is too high first gives up its spacing, then the height of
// its lists, and only then scrolls as a whole, with its last buttons staying in sight.
#pragma once

#include "client/ui/kit/text_lines.hpp"
#include "protocol/wire/forms.hpp"

#include <cmath>

namespace farvox::client::ui {

// In pixels.
struct FormMetrics {
    static FormMetrics roomy();
    static FormMetrics compact();

    float padding = 0;      // inside the panel
    float gap = 0;          // between widgets
    float control = 0;      // the height of a button or a field
    float cell = 0;         // the side of a slot
    float scroll_share = 1; // of the height that lists and scrolls ask for

    float inset() const { return std::round(control * 0.3F); } // inside a control or a card
    float line() const { return std::round(em(1.2F)); }
    float cell_gap() const { return std::round(cell * 0.07F); }
    float icon() const { return std::round(control * 0.9F); }
};

struct WidgetBox {
    const Widget* widget = nullptr;
    Rect rect;                           // from its parent's corner, or from the top of what scrolls
    float label_height = 0;              // of the line above an input, a bar or slots
    float content_height = 0;            // of a list or a scroll, below its label
    int columns = 1;                     // of slots
    std::vector<std::string_view> lines; // of a text or a heading
    std::vector<WidgetBox> children;

    float natural_width = 0;
    float least_width = 0;
};

// It points into the form.
struct FormLayout {
    FormMetrics metrics;
    glm::vec2 size{0}; // of the panel; the rest is from its corner
    Rect title;
    Rect body;
    float body_height = 0; // of its content, which scrolls if that is more
    Rect footer;
    std::vector<WidgetBox> body_boxes;
    std::vector<WidgetBox> footer_boxes;
};

struct FormRoom {
    glm::vec2 most{0};
    float least_width = 0;                                   // so that an update never narrows a form
    std::function<float(const std::string&)> picture_aspect; // width over height
};

FormLayout lay_out_form(const Form& form, const FormRoom& room);

Lettering lettering_of(const Widget& widget);

// Where a slot is within the box of slots or of the inventory, whose hotbar is its last row.
Rect slot_rect(const WidgetBox& box, int index, const FormMetrics& metrics);

} // namespace farvox::client::ui
