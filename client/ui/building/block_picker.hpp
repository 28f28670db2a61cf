// Creative's page of all blocks and items, by category and family, from which any can be put in the hotbar.
#pragma once

#include "client/play/building/item_index.hpp"
#include "client/play/items/player_inventory.hpp"
#include "client/ui/building/saved_hotbars.hpp"

namespace farvox::client::ui {

class BlockPicker {
public:
    explicit BlockPicker(ItemIndex index) : index_(std::move(index)), families_(index_.all()) {}

    // These three go in the menu's top line, its middle and its bottom line.
    void draw_search(HotbarRequest& request, float width);
    void draw(ItemCells& cells, const PlayerInventory& inventory, const Settings& settings, HotbarRequest& request);
    void draw_hotbar(ItemCells& cells, const PlayerInventory& inventory, HotbarRequest& request);

    // What Enter takes: nothing unless a search has found something.
    ItemId first_found() const;

private:
    // The list at the side has all blocks, then each category, and then the saved hotbars.
    size_t hotbars_shelf() const { return index_.categories().size() + 1; }
    void open_shelf(size_t shelf);
    void show(std::vector<ItemFamily> families);
    void show_relatives_of(ItemId item);

    void draw_shelves();
    void draw_families(ItemCells& cells, ItemId held, HotbarRequest& request);

    ItemIndex index_;
    std::optional<size_t> shelf_ = 0; // none during a search
    std::string search_;
    std::vector<ItemFamily> families_;
    bool is_new_list_ = false;
    SavedHotbarList saved_hotbars_;
};

} // namespace farvox::client::ui
