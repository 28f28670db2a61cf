// The small pieces that the pages of creative's menu share.
#pragma once

#include "client/ui/kit/widgets.hpp"

namespace farvox::client::ui {

// A button that is lit while it is the chosen one of several. The label is shown as it is.
bool tab_button(std::string_view label, bool is_chosen, float width = 0);

bool button_if(bool possible, const char* label, float width = 0);

// Unless a text field has the keyboard.
bool was_pressed(ImGuiKey key);

// A text field in which Tab starts a new search.
bool search_field(const char* id, std::string& text, float width);

void small_print(std::string_view text, ImU32 colour = colour::muted);

// Cut off where it would pass `width`.
void paint_clipped(std::string_view text, glm::vec2 corner, float width, ImU32 colour, Font face = Font::body);

// A part of the window that scrolls by itself. A size of 0 takes the rest, and a negative one leaves that much.
class Region {
public:
    Region(const char* id, glm::vec2 size) { ImGui::BeginChild(id, to_imgui(size)); }
    ~Region() { ImGui::EndChild(); }

    Region(const Region&) = delete;
    Region& operator=(const Region&) = delete;
};

} // namespace farvox::client::ui
