// The inventory, with an open container above it, or else the armour above and the recipe book beside it.
#pragma once

#include "client/play/items/stock.hpp"
#include "client/ui/kit/item_cells.hpp"
#include "client/ui/screens/recipe_book.hpp"

#include <variant>

namespace farvox::client::ui {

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
    void draw_armour(ItemCells& cells, const Stock& stock);
    std::optional<MoveRequest> follow_mouse(const Stock& stock);

    Carry carry_;
    std::optional<Slot> hovered_;
    RecipeBook recipe_book_;
};

} // namespace farvox::client::ui
