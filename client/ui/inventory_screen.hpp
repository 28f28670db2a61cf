// The inventory, with an open chest above it or the recipe book beside it.
#pragma once

#include "client/ui/item_cells.hpp"
#include "common/sim/inventory.hpp"

#include <variant>

namespace farvox::client::ui {

struct Stock {
    std::vector<ItemStack> inventory = std::vector<ItemStack>(inventory_slots);
    std::vector<ItemStack> chest; // empty unless one is open
    bool at_furnace = false;

    // Null if there is no such slot.
    ItemStack* find(Slot slot);
    ItemStack at(Slot slot) const;
};

struct MoveRequest {
    Slot from = 0;
    Slot to = 0;
    uint16_t count = 0;

    bool operator==(const MoveRequest&) const = default;
};

struct CraftRequest {
    uint16_t recipe = 0;
    uint16_t times = 1;
};

using ItemRequest = std::variant<std::monostate, MoveRequest, CraftRequest>;

// The items on the pointer. They stay in their slot, as far as the server knows, until they are put down.
class Carry {
public:
    enum class Click : uint8_t { left, right, quick, end_of_drag };

    // `slot` is the_ground outside the panel.
    std::optional<MoveRequest> click(Click click, Slot slot, const Stock& stock);

    // Lets go of what has left its slot meanwhile.
    void follow(const Stock& stock);

    ItemStack items() const { return items_; }
    ItemStack left_in(Slot slot, const Stock& stock) const;

private:
    std::optional<MoveRequest> put_down(Slot slot, uint16_t count, const Stock& stock);

    Slot from_ = 0;
    ItemStack items_;
    bool dragging_ = false; // the button that picked them up is still down
};

class InventoryScreen {
public:
    ItemRequest draw(ItemCells& cells, const Stock& stock);

private:
    void draw_slots(ItemCells& cells, const Stock& stock, Slot first, Slot count);
    std::optional<MoveRequest> follow_mouse(const Stock& stock);

    Carry carry_;
    std::optional<Slot> hovered_;
    std::string search_;
};

} // namespace farvox::client::ui
