// Items as a player reads them, counted in English: "2 sticks", "1 plank", "3 white wool".
#pragma once

#include "common/sim/items/items.hpp"

namespace farvox {

// `name` is that of an item or a group, and its mod is left out. `plural` is for what the usual rules get wrong.
std::string name_for_count(std::string_view name, int64_t count, std::string_view plural = {});

std::string count_in_words(const ItemType& item, int64_t count);
std::string count_in_words(const Ingredient& ingredient, int64_t count, const ItemBook& book);

} // namespace farvox
