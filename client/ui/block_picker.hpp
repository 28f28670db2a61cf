// Creative's screen of all blocks, from which any can be put in the hotbar.
#pragma once

#include "client/ui/item_cells.hpp"
#include "common/sim/inventory.hpp"

namespace farvox::client::ui {

class BlockPicker {
public:
    // Edits the hotbar and which of its slots is selected. Gives true when the player is done.
    bool draw(ItemCells& cells, std::span<ItemStack> hotbar, Slot& selected);

private:
    std::optional<ItemId> draw_catalogue(ItemCells& cells) const;

    std::string search_;
};

} // namespace farvox::client::ui
