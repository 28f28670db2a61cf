#include "client/ui/screens/inventory_screen.hpp"

#include "client/play/wording.hpp"
#include "client/ui/kit/widgets.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client::ui {
namespace {

constexpr float recipe_book_em = 24;
constexpr float between_halves_em = 1.2F;

} // namespace

std::optional<MoveRequest> Carry::click(Click click, Slot slot, const Stock& stock) {
    const ItemStack there = stock.at(slot);
    if (click == Click::end_of_drag) {
        return std::exchange(dragging_, false) && slot != from_ && !items_.empty() ? put_down(slot, items_.count, stock)
                                                                                   : std::nullopt;
    }
    dragging_ = false;
    if (!items_.empty()) {
        return put_down(slot, click == Click::right ? 1 : items_.count, stock);
    }
    if (there.empty()) {
        return std::nullopt;
    }
    if (click == Click::quick) {
        return MoveRequest{slot, other_side, there.count};
    }
    from_ = slot;
    items_ = there.with_count(click == Click::right ? (there.count + 1) / 2 : there.count);
    dragging_ = true;
    return std::nullopt;
}

std::optional<MoveRequest> Carry::put_down(Slot slot, uint16_t count, const Stock& stock) {
    const ItemStack there = stock.at(slot);
    if (!there.empty() && !there.stacks_with(items_) && count < stock.at(from_).count) {
        return std::nullopt; // only a whole stack can swap with another item
    }
    take_from(items_, count);
    return slot == from_ ? std::nullopt : std::optional(MoveRequest{from_, slot, count});
}

void Carry::follow(const Stock& stock) {
    if (!stock.at(from_).stacks_with(items_) || stock.at(from_).count < items_.count) {
        items_ = {};
    }
}

ItemStack Carry::left_in(Slot slot, const Stock& stock) const {
    ItemStack stack = stock.at(slot);
    if (slot == from_ && !items_.empty()) {
        take_from(stack, items_.count);
    }
    return stack;
}

void InventoryScreen::draw_slots(ItemCells& cells, const Stock& stock, Slot first, Slot count) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(cell_gap_em), em(cell_gap_em)});
    for (Slot slot = first; slot < first + count; ++slot) {
        if ((slot - first) % hotbar_slots != 0) {
            ImGui::SameLine();
        }
        if (cells.cell(carry_.left_in(slot, stock))) {
            hovered_ = slot;
        }
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

std::optional<MoveRequest> InventoryScreen::follow_mouse(const Stock& stock) {
    using Click = Carry::Click;
    if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
        hovered_ = the_ground;
    }
    if (!hovered_) {
        return std::nullopt;
    }
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        return carry_.click(ImGui::GetIO().KeyShift ? Click::quick : Click::left, *hovered_, stock);
    }
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        return carry_.click(Click::right, *hovered_, stock);
    }
    const bool released =
        ImGui::IsMouseReleased(ImGuiMouseButton_Left) || ImGui::IsMouseReleased(ImGuiMouseButton_Right);
    return released ? carry_.click(Click::end_of_drag, *hovered_, stock) : std::nullopt;
}

ItemRequest InventoryScreen::draw(ItemCells& cells, const Stock& stock) {
    dim_background();
    carry_.follow(stock);
    hovered_.reset();

    const bool has_container = !stock.container.empty();
    const float slots_width = em(cell_em + cell_gap_em) * hotbar_slots - em(cell_gap_em);
    const float book_width = has_container ? 0 : em(recipe_book_em + between_halves_em);
    const Panel panel(has_container ? "container" : "inventory",
                      slots_width + book_width + 2 * ImGui::GetStyle().WindowPadding.x);

    ImGui::BeginGroup();
    if (has_container) {
        heading(display_name(stock.container_name));
        draw_slots(cells, stock, first_container_slot, static_cast<Slot>(stock.container.size()));
    }
    heading("Inventory");
    draw_slots(cells, stock, hotbar_slots, inventory_slots - hotbar_slots);
    draw_slots(cells, stock, 0, hotbar_slots);
    ImGui::TextDisabled("Drag to move. Right click takes half, or puts one.\n"
                        "Shift-click moves a stack across. Drag it out to drop it.");
    ImGui::EndGroup();

    ItemRequest request;
    if (!has_container) {
        ImGui::SameLine(0, em(between_halves_em));
        if (const std::optional<CraftRequest> craft = recipe_book_.draw(cells, stock)) {
            request = *craft;
        }
    }
    if (const std::optional<MoveRequest> move = follow_mouse(stock)) {
        request = *move;
    }
    if (ImGui::IsMousePosValid()) {
        cells.paint_stack(*ImGui::GetForegroundDrawList(), from_imgui(ImGui::GetMousePos()) - em(cell_em / 2),
                          em(cell_em), carry_.items());
    }
    return request;
}

} // namespace farvox::client::ui
