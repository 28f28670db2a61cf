// Reads the items, what blocks drop, and the recipes.
#pragma once

#include "common/sim/items.hpp"

namespace farvox::server {

// From the texts of items.toml and recipes.toml. Every block that players may place is an item as well.
Result<ItemBookPtr> parse_items(const BlockRegistry& blocks, std::string_view items, std::string_view recipes);

// From the game's assets. Also checks that each icon's file is there.
Result<ItemBookPtr> load_items(const BlockRegistry& blocks);

} // namespace farvox::server
