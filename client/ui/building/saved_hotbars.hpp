// The picker's list of the hotbars that the player has saved.
#pragma once

#include "client/play/building/requests.hpp"
#include "client/ui/kit/item_cells.hpp"

namespace farvox::client::ui {

class SavedHotbarList {
public:
    void draw(ItemCells& cells, std::span<const SavedHotbar> hotbars, HotbarRequest& request);

private:
    void draw_saving(std::span<const SavedHotbar> hotbars, HotbarRequest& request);

    std::string name_;
    std::optional<size_t> deleting_; // waits for a second click, on another button
};

} // namespace farvox::client::ui
