#include "client/ui/building/block_picker.hpp"

#include "client/ui/building/parts.hpp"
#include "common/base/text.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::client::ui {
namespace {

constexpr float shelves_width_em = 7.6F;
constexpr float family_width_letters = 6.6F; // in heights of the labels' font
constexpr float family_gap_em = 0.3F;

float family_width() {
    return std::round(font(Font::debug)->FontSize * family_width_letters);
}

float widest_word(std::string_view label) {
    float widest = 0;
    for (size_t start = 0; start < label.size();) {
        const size_t end = std::min(label.find(' ', start), label.size());
        widest = std::max(widest, text_size(label.substr(start, end - start), Font::debug).x);
        start = end + 1;
    }
    return widest;
}

// Beside the first of its rows. The letters get smaller where a word would otherwise break.
void paint_family_label(std::string_view label, glm::vec2 corner) {
    ImFont& letters = *font(Font::debug);
    load_glyphs(letters, label);
    const float width = family_width() - em(0.3F);
    const float size = letters.FontSize * std::min(1.0F, width / (widest_word(label) + 2));
    const float height = letters.CalcTextSizeA(size, FLT_MAX, width, label.begin(), label.end()).y;
    ImGui::GetWindowDrawList()->AddText(&letters, size, {corner.x, corner.y + (em(cell_em) - height) / 2},
                                        colour::muted, label.begin(), label.end(), width);
}

} // namespace

void BlockPicker::show(std::vector<ItemFamily> families) {
    families_ = std::move(families);
    is_new_list_ = true;
}

void BlockPicker::open_shelf(size_t shelf) {
    shelf_ = shelf;
    search_.clear();
    saved_hotbars_ = {};
    show(shelf == 0 ? index_.all() : index_.in_category(shelf - 1));
}

void BlockPicker::show_relatives_of(ItemId item) {
    shelf_.reset();
    search_.clear();
    show(index_.relatives_of(item));
}

void BlockPicker::draw_search(HotbarRequest& request, float width) {
    const std::string before = search_;
    const bool entered = search_field("##search", search_, width);
    if (search_ != before && trim(search_).empty()) {
        shelf_ = 0;
        show(index_.all());
    } else if (search_ != before) {
        shelf_.reset();
        show({{"", index_.search(search_)}});
    }
    if (entered && first_found() != no_item) {
        request = request::Hold{first_found()};
    }
}

ItemId BlockPicker::first_found() const {
    return trim(search_).empty() || families_[0].items.empty() ? no_item : families_[0].items[0];
}

void BlockPicker::draw(ItemCells& cells, const PlayerInventory& inventory, const Settings& settings,
                       HotbarRequest& request) {
    draw_shelves();
    ImGui::SameLine(0, em(0.7F));
    const Region region("families", {0, 0});
    if (std::exchange(is_new_list_, false)) {
        ImGui::SetScrollY(0);
    }
    if (shelf_ == hotbars_shelf()) {
        saved_hotbars_.draw(cells, settings.saved_hotbars, request);
    } else if (families_.empty() || families_[0].items.empty()) {
        paragraph("Nothing has that in its name.", colour::muted);
    } else {
        draw_families(cells, inventory.hotbar()[inventory.selected()].item, request);
    }
}

// Up and Down step through them, as a gamepad's pad does.
void BlockPicker::draw_shelves() {
    const Region region("shelves", {em(shelves_width_em), 0});
    const size_t count = hotbars_shelf() + 1;
    const bool is_stepping = was_pressed(ImGuiKey_DownArrow) || was_pressed(ImGuiKey_UpArrow);
    if (is_stepping) {
        open_shelf((shelf_.value_or(0) + (was_pressed(ImGuiKey_DownArrow) ? 1 : count - 1)) % count);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(cell_gap_em)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, em(0.24F)});
    for (size_t shelf = 0; shelf < count; ++shelf) {
        std::string_view label = "All";
        if (shelf == hotbars_shelf()) {
            ImGui::Dummy({0, em(0.3F)});
            label = "Saved hotbars";
        } else if (shelf > 0) {
            label = index_.categories()[shelf - 1];
        }
        if (tab_button(label, shelf_ == shelf)) {
            open_shelf(shelf);
        }
        if (is_stepping && shelf_ == shelf) {
            ImGui::SetScrollHereY();
        }
    }
    ImGui::PopStyleVar(2);
}

// Only the rows in view are laid out, so the cost does not grow with the catalogue.
void BlockPicker::draw_families(ItemCells& cells, ItemId held, HotbarRequest& request) {
    const float pitch = std::floor(em(cell_em + cell_gap_em));
    const float indent = families_[0].label.empty() ? 0 : family_width();
    const auto columns = static_cast<size_t>(std::max(1.0F, (ImGui::GetContentRegionAvail().x - indent) / pitch));
    ItemId right_clicked = no_item;
    float y = 0;
    for (const ItemFamily& family : families_) {
        for (size_t first = 0; first < family.items.size(); first += columns, y += pitch) {
            if (y + pitch < ImGui::GetScrollY() || y > ImGui::GetScrollY() + ImGui::GetWindowHeight()) {
                continue;
            }
            ImGui::SetCursorPos({0, y});
            if (first == 0 && indent > 0) {
                paint_family_label(family.label.empty() ? "Others" : std::string_view(family.label),
                                   from_imgui(ImGui::GetCursorScreenPos()));
            }
            for (size_t place = first; place < std::min(first + columns, family.items.size()); ++place) {
                const ItemId item = family.items[place];
                ImGui::SetCursorPos({indent + pitch * static_cast<float>(place - first), y});
                const bool is_hovered = cells.cell({item, 1}, item == held);
                if (is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
                    request = request::Hold{item, ImGui::GetIO().KeyShift};
                }
                right_clicked = is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right) ? item : right_clicked;
            }
        }
        y += std::floor(em(family_gap_em));
    }
    ImGui::SetCursorPos({0, y - em(family_gap_em)});
    ImGui::Dummy({0, 0});
    if (right_clicked != no_item) {
        show_relatives_of(right_clicked);
    }
}

void BlockPicker::draw_hotbar(ItemCells& cells, const PlayerInventory& inventory, HotbarRequest& request) {
    for (Slot slot = 0; slot < hotbar_slots; ++slot) {
        const ItemStack& stack = inventory.hotbar()[slot];
        const bool is_hovered = cells.cell(stack, slot == inventory.selected());
        const bool asks_for_family = is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right) && !stack.empty();
        if (asks_for_family || (is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left))) {
            request = request::SelectSlot{slot};
        }
        if (asks_for_family) {
            show_relatives_of(stack.item);
        }
        ImGui::SameLine(0, em(cell_gap_em));
    }
}

} // namespace farvox::client::ui
