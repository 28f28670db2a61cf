// Creative's screen of all blocks, from which any can be put in the hotbar.
#pragma once

#include "client/ui/kit/item_cells.hpp"
#include "common/sim/inventory.hpp"

namespace farvox::client::ui {

class BlockPicker {
public:
    struct Choice {
        std::optional<ItemId> item; // for the selected slot
        std::optional<Slot> slot;   // to select
        bool done = false;
    };

    Choice draw(ItemCells& cells, std::span<const ItemStack> hotbar, Slot selected);

private:
    std::optional<ItemId> draw_catalogue(ItemCells& cells) const;

    std::string search_;
};

} // namespace farvox::client::ui
