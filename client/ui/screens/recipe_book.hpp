// Every recipe, with those that can be made now first.
#pragma once

#include "client/play/recipe_list.hpp"
#include "client/ui/kit/item_cells.hpp"

namespace farvox::client::ui {

class RecipeBook {
public:
    // Fills the rest of the window's width.
    std::optional<CraftRequest> draw(ItemCells& cells, const Stock& stock);

private:
    RecipeList list_;
    std::string search_;
    bool has_crafted_ = false; // since the pointer came onto the list, which then holds still
};

} // namespace farvox::client::ui
