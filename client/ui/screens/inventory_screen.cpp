#include "client/ui/screens/inventory_screen.hpp"

#include "client/play/wording.hpp"
#include "client/ui/kit/widgets.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client::ui {
namespace {

constexpr float recipe_book_em = 24;
constexpr float between_halves_em = 1.2F;
constexpr float label_scale = 0.8F;

// Shift-click puts armour on, and nothing goes to a slot where it is not worn.
std::optional<MoveRequest> with_armour_rules(MoveRequest move, const Stock& stock, const ItemBook& book) {
    const ItemStack moving = stock.at(move.from);
    const std::optional<Armour>& armour = book[moving.item].armour;
    if (move.to == other_side && armour && stock.container.empty() && !is_armour_slot(move.from)) {
        move.to = slot_for(*armour);
    }
    return fits_slot(moving, move.to, book) && fits_slot(stock.at(move.to), move.from, book) ? std::optional(move)
                                                                                             : std::nullopt;
}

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

void InventoryScreen::draw_armour(ItemCells& cells, const Stock& stock) {
    constexpr std::array<std::string_view, armour_slots> labels{"Head", "Body", "Legs", "Feet"};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(cell_gap_em), em(cell_gap_em)});
    for (Slot slot = first_armour_slot; const std::string_view label : labels) {
        const ItemStack worn = carry_.left_in(slot, stock);
        if (cells.cell(worn, !carry_.items().empty() && fits_slot(carry_.items(), slot, cells.items()))) {
            hovered_ = slot;
        }
        if (worn.empty()) {
            const glm::vec2 middle = from_imgui(ImGui::GetItemRectMin()) + em(cell_em / 2);
            ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize() * label_scale,
                                                to_imgui(middle - text_size(label) * (label_scale / 2)),
                                                faded(colour::muted, 0.7F), label.data(), label.data() + label.size());
        }
        ImGui::SameLine();
        ++slot;
    }
    ImGui::PopStyleVar();

    const int points = armour_points(stock.armour, cells.items());
    ImGui::SetCursorPos(
        to_imgui(from_imgui(ImGui::GetCursorPos()) + glm::vec2(em(0.6F), (em(cell_em) - ImGui::GetFontSize()) / 2)));
    if (points > 0) {
        ImGui::Text("Armour stops %.0f%% of a blow", 100 * points * share_per_armour_point);
    } else {
        ImGui::TextDisabled("No armour");
    }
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
    if (!has_container) {
        draw_armour(cells, stock);
    }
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
    const std::optional<MoveRequest> wanted = follow_mouse(stock);
    if (const std::optional<MoveRequest> move = wanted ? with_armour_rules(*wanted, stock, cells.items()) : wanted) {
        request = *move;
    }
    if (ImGui::IsMousePosValid()) {
        cells.paint_stack(*ImGui::GetForegroundDrawList(), from_imgui(ImGui::GetMousePos()) - em(cell_em / 2),
                          em(cell_em), carry_.items());
    }
    return request;
}

} // namespace farvox::client::ui
