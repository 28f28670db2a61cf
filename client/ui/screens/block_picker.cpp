#include "client/ui/screens/block_picker.hpp"

#include "client/ui/kit/widgets.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr int columns_wanted = 18;
constexpr float rows_shown = 7.3F;

} // namespace

std::optional<ItemId> BlockPicker::draw_catalogue(ItemCells& cells) const {
    const int columns = std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / em(cell_em + cell_gap_em)));
    std::optional<ItemId> clicked;
    int shown = 0;
    for (ItemId item = 1; item < cells.items().items().size(); ++item) {
        if (cells.items()[item].block == air || !cells.matches(item, search_)) {
            continue;
        }
        if (shown++ % columns != 0) {
            ImGui::SameLine();
        }
        if (cells.cell({item, 1}) && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            clicked = item;
        }
    }
    if (shown == 0) {
        paragraph("No block has that in its name.", colour::muted);
    }
    return clicked;
}

BlockPicker::Choice BlockPicker::draw(ItemCells& cells, std::span<const ItemStack> hotbar, Slot selected) {
    dim_background();
    const float pitch = em(cell_em + cell_gap_em);
    const ImGuiStyle& style = ImGui::GetStyle();
    const Panel panel("picker", pitch * columns_wanted + 2 * style.WindowPadding.x + style.ScrollbarSize + 2);

    heading("Blocks");
    ImGui::SameLine(em(7));
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Click one to put it in the marked slot");
    ImGui::SameLine(ImGui::GetWindowWidth() * 0.62F);
    text_field("##search", "Search", search_, limits::name_characters);

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(cell_gap_em), em(cell_gap_em)});
    ImGui::BeginChild("catalogue", {0, std::min(pitch * rows_shown, screen_size().y - em(10))});
    Choice choice{.item = draw_catalogue(cells)};
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::Separator();

    for (Slot slot = 0; slot < hotbar_slots; ++slot) {
        if (cells.cell(hotbar[slot], slot == selected) && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            choice.slot = slot;
        }
        ImGui::SameLine(0, em(cell_gap_em));
    }
    ImGui::SetCursorPos({ImGui::GetWindowWidth() * 0.75F, ImGui::GetCursorPosY() + em(0.4F)});
    choice.done = main_button("Done");
    return choice;
}

} // namespace farvox::client::ui
