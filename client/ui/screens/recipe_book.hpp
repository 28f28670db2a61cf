// Every recipe, with those that can be made now first.
#pragma once

#include "client/ui/screens/inventory_screen.hpp"

namespace farvox::client::ui {

// Fills the rest of the window's width, and edits `search`.
std::optional<CraftRequest> recipe_book(ItemCells& cells, const Stock& stock, std::string& search);

} // namespace farvox::client::ui
