// Reads the items, what blocks drop, and the recipes.
#pragma once

#include "common/sim/items/items.hpp"

namespace farvox::server {

class BlockBasics;
class DataFiles;
class DataValue;

// Of a text such as "3 stick". A mistake is noted in the value.
ItemStack read_stack(const ItemBook& book, const DataValue& value);

// Every block that players may place is an item as well. The items of `numbered` keep their numbers, and one that is no
// longer defined stays as a stand-in. Mistakes are noted in the files.
ItemBook read_item_book(DataFiles& files, const BlockBasics& basics, const BlockRegistry& blocks,
                        std::span<const ItemType> numbered = {});

// From the texts of an items.toml and a recipes.toml, with the base game's tools. Icons are taken on trust.
Result<ItemBookPtr> parse_items(const BlockRegistry& blocks, std::string_view items, std::string_view recipes);

} // namespace farvox::server
