#include "client/ui/building/parts.hpp"

#include "client/ui/building/limits.hpp"
#include "client/ui/kit/skin.hpp"

#include <glm/common.hpp>

namespace farvox::client::ui {

bool tab_button(std::string_view label, bool is_chosen, float width) {
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const glm::vec2 size{width > 0 ? width : share_of_line(1), ImGui::GetFrameHeight()};
    ImGui::PushID(label.data(), label.data() + label.size());
    const bool pressed = ImGui::InvisibleButton("tab", to_imgui(size));
    ImGui::PopID();

    const ImU32 fill = ImGui::IsItemHovered() ? colour::control_bright : colour::control;
    paint_raised(*ImGui::GetWindowDrawList(), corner, size, is_chosen ? colour::accent : fill);
    const glm::vec2 inset = glm::max((size - text_size(label)) / 2.0F, {em(0.2F), 0});
    paint_clipped(label, corner + inset, size.x - inset.x, is_chosen ? colour::on_accent : colour::text);
    return pressed;
}

bool button_if(bool possible, const char* label, float width) {
    ImGui::BeginDisabled(!possible);
    const bool pressed = button(label, width);
    ImGui::EndDisabled();
    return pressed;
}

bool was_pressed(ImGuiKey key) {
    return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
}

// ImGui's own Tab stays within the region that was clicked last.
bool search_field(const char* id, std::string& text, float width) {
    if (was_pressed(ImGuiKey_Tab)) {
        text.clear();
        ImGui::SetWindowFocus();
        ImGui::SetKeyboardFocusHere();
    }
    return text_field(id, "Search (Tab)", text, limits::search_characters, width);
}

void small_print(std::string_view text, ImU32 colour) {
    ImGui::PushFont(font(Font::debug));
    paragraph(text, colour);
    ImGui::PopFont();
}

void paint_clipped(std::string_view text, glm::vec2 corner, float width, ImU32 colour, Font face) {
    if (!text.empty()) {
        const ImVec4 room{corner.x, corner.y - 1, corner.x + width, corner.y + 2 * font(face)->FontSize};
        load_glyphs(*font(face), text);
        ImGui::GetWindowDrawList()->AddText(font(face), font(face)->FontSize, to_imgui(glm::floor(corner)), colour,
                                            text.begin(), text.end(), 0, &room);
    }
}

} // namespace farvox::client::ui
