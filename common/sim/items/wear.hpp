// The wear of tools, weapons and armour, which a stack keeps in its data. What is worn out stays, and can be mended.
#pragma once

#include "common/sim/items/items.hpp"

namespace farvox {

constexpr std::string_view wear_key = "wear";

// The uses that it has had. 0 for what has no durability, and never above that.
int wear_of(const ItemStack& stack, const ItemBook& book);

bool is_worn_out(const ItemStack& stack, const ItemBook& book);

// With so much wear, from 0 to its durability. Whole, it equals a new one. Data that is full stays as it is.
ItemStack with_wear(ItemStack stack, int wear, const ItemBook& book);

// The same item with the same data, however worn each is.
bool differs_only_in_wear(const ItemStack& one, const ItemStack& other);

} // namespace farvox
