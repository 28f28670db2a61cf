// The pieces that the game's screens are made of. Text given to them is shown as it is, never read as a format.
#pragma once

#include "client/settings/settings.hpp"
#include "client/ui/kit/theme.hpp"
#include "client/ui/limits.hpp"

#include <glm/vec2.hpp>

#include <functional>
#include <string>
#include <string_view>

namespace farvox::client::ui {

// Layout is in multiples of the body font's height, so it follows the UI's scale.
float em(float count = 1);

glm::vec2 screen_size();

inline ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

inline glm::vec2 from_imgui(ImVec2 point) {
    return {point.x, point.y};
}

// `colour` with its alpha multiplied by `opacity`.
ImU32 faded(ImU32 colour, float opacity);

// A wooden board, as tall as its contents, which scrolls if the screen is too low for them.
class Panel {
public:
    // In the middle of the screen.
    Panel(const char* id, float width);

    // Centred from side to side, and starting at `top`.
    Panel(const char* id, float width, float top);

    ~Panel();

    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
};

// A note beside the pointer, whose lines wrap.
class Tooltip {
public:
    Tooltip();
    ~Tooltip();

    Tooltip(const Tooltip&) = delete;
    Tooltip& operator=(const Tooltip&) = delete;

    // An empty one takes no room.
    void line(std::string_view text, ImU32 colour = colour::text) const;
};

void heading(std::string_view text);
void paragraph(std::string_view text, ImU32 colour = colour::text);

// A width of 0 takes the rest of the line.
bool button(const char* label, float width = 0);
bool main_button(const char* label, float width = 0);

// The width of each of `count` things that share the rest of the line. Never zero, which ImGui refuses for a button.
float share_of_line(int count);

// Buttons that share the rest of the line, by the values of an enumeration. Gives true when one is pressed.
template <typename Choice>
bool choice_row(std::initializer_list<const char*> labels, Choice& chosen) {
    const float width = share_of_line(static_cast<int>(labels.size()));
    bool pressed = false;
    for (int index = 0; const char* label : labels) {
        if (index > 0) {
            ImGui::SameLine();
        }
        const auto choice = static_cast<Choice>(index++);
        if (choice == chosen ? main_button(label, width) : button(label, width)) {
            chosen = choice;
            pressed = true;
        }
    }
    return pressed;
}

// Remembers which of a screen's buttons was pressed. Nothing is the enumeration's first value.
template <typename Choice>
struct Offer {
    Choice taken{};

    void operator()(Choice choice, bool pressed) { taken = pressed ? choice : taken; }
};

// A line of a list: a card with a title, a line of detail, and room at its right end for buttons.
struct Card {
    std::string_view title;
    std::string_view detail;
    ImU32 detail_colour = colour::muted;
};

// Draws the card's text, and then `buttons`, which has `buttons_width` to fill.
void card(const Card& text, float buttons_width, const std::function<void()>& buttons);

// Enter stands for a screen's main button, unless a text field is using it.
bool enter_pressed();

// The clipboard's text in the frame in which Ctrl+V is pressed, and else empty.
std::string pasted_text();

bool toggle(std::string_view label, bool& on);

// A slider with its label and `shown` value above it.
bool slider(const char* label, float& value, Range<float> range, std::string_view shown);

// Edits at most `max_characters` of plain text, and gives true when Enter is pressed in it.
bool text_field(const char* id, const char* hint, std::string& text, size_t max_characters, float width = 0);
bool password_field(const char* id, std::string& text, size_t max_characters);

// Whether a slider is being dragged, or a field typed in.
inline bool is_mid_edit() {
    return ImGui::IsAnyItemActive();
}

// Painting outside any window, behind all of them. `pivot` is the point of the text that lands on `at`, from (0, 0),
// its top left, to (1, 1).
struct Placement {
    glm::vec2 at{0};
    glm::vec2 pivot{0.5F};
};

glm::vec2 text_size(std::string_view text, Font face = Font::body);
void paint_text(std::string_view text, Placement place, ImU32 colour = colour::text, Font face = Font::body);

// Text on a dark plate, legible over anything.
void paint_label(std::string_view text, Placement place, float opacity = 1, ImU32 colour = colour::text);

// What an input method is composing, underlined, over a text field's cursor.
void paint_composition(std::string_view text, glm::vec2 cursor);

void dim_background();

} // namespace farvox::client::ui
