#include "client/ui/building/saved_hotbars.hpp"

#include "client/ui/building/parts.hpp"
#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr float saved_icon_em = 2;
constexpr float hotbar_button_em = 4.4F;

// A block that this world lacks is a question mark.
void paint_saved_items(ItemCells& cells, const SavedHotbar& hotbar, glm::vec2 corner, float side) {
    for (size_t slot = 0; slot < hotbar.items.size(); ++slot, corner.x += side) {
        if (const ItemId item = cells.items().find(hotbar.items[slot]); item != no_item) {
            cells.paint_stack(*ImGui::GetWindowDrawList(), corner, side, {item, 1});
        } else if (!hotbar.items[slot].empty()) {
            paint_clipped("?", corner + (side - text_size("?")) / 2.0F, side, colour::muted);
        }
    }
}

} // namespace

void SavedHotbarList::draw_saving(std::span<const SavedHotbar> hotbars, HotbarRequest& request) {
    const auto is_taken = [&](std::string_view name) {
        return std::ranges::count(hotbars, name, &SavedHotbar::name) > 0;
    };
    const bool entered =
        text_field("##hotbar", "A name for the hotbar below", name_, limits::hotbar_name_characters, share_of_line(2));
    ImGui::SameLine();
    std::string name(trim(name_));
    for (int number = 1; name.empty(); ++number) {
        name = fmt::format("Hotbar {}", number);
        name = is_taken(name) ? "" : name;
    }
    const bool has_room = is_taken(name) || hotbars.size() < limits::saved_hotbars;
    const char* label = is_taken(name) ? "Replace that hotbar" : "Save this hotbar";
    if (button_if(has_room, has_room ? label : "Delete one first") || (entered && has_room)) {
        request = request::SaveHotbar{name};
        name_.clear();
    }
}

void SavedHotbarList::draw(ItemCells& cells, std::span<const SavedHotbar> hotbars, HotbarRequest& request) {
    draw_saving(hotbars, request);
    if (hotbars.empty()) {
        paragraph("A saved hotbar is there in every world.", colour::muted);
    }
    const float buttons_width = 2 * em(hotbar_button_em) + ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x - buttons_width - em(1.6F);
    const float side = std::min(em(saved_icon_em), 0.7F * room / hotbar_slots);
    for (size_t index = 0; index < hotbars.size(); ++index) {
        const bool is_asked = deleting_ == index;
        const auto draw_buttons = [&] {
            const glm::vec2 buttons = from_imgui(ImGui::GetCursorScreenPos());
            paint_saved_items(cells, hotbars[index], buttons + glm::vec2(0, (ImGui::GetFrameHeight() - side) / 2),
                              side);
            ImGui::SetCursorPosX(ImGui::GetCursorPosX() + side * hotbar_slots + em(0.4F));
            if (is_asked ? main_button("Delete", em(hotbar_button_em)) : button("Use", em(hotbar_button_em))) {
                request = is_asked ? HotbarRequest(request::DeleteHotbar{index}) : request::UseHotbar{index};
                deleting_.reset();
            }
            ImGui::SameLine();
            if (button(is_asked ? "Keep" : "Delete…", em(hotbar_button_em))) {
                deleting_ = is_asked ? std::nullopt : std::optional(index);
            }
        };
        ImGui::PushID(static_cast<int>(index));
        card({hotbars[index].name, is_asked ? "Delete it?" : "", colour::trouble},
             buttons_width + side * hotbar_slots + em(0.4F), draw_buttons);
        ImGui::PopID();
    }
}

} // namespace farvox::client::ui
