// Every recipe, by category, with those that can be made now first.
#pragma once

#include "client/play/items/recipe_list.hpp"
#include "client/ui/kit/item_cells.hpp"

namespace farvox::client::ui {

class RecipeBook {
public:
    // Fills the rest of the window's width.
    std::optional<CraftRequest> draw(ItemCells& cells, const Stock& stock);

private:
    std::optional<CraftRequest> draw_entries(ItemCells& cells, const Stock& stock);
    void draw_tabs(ItemCells& cells);

    RecipeList list_;
    RecipeFilter filter_;
    RecipeFilter shown_;
    bool has_crafted_ = false; // since the book was opened; it then holds still, wherever the pointer strays
};

} // namespace farvox::client::ui
