// The slots for armour, and what the items in them and in the hand are worth in a fight.
#pragma once

#include "common/sim/items/inventory.hpp"

#include <array>

namespace farvox {

// They follow the inventory's, in the order of ArmourSlot.
constexpr Slot first_armour_slot = inventory_slots;
constexpr Slot armour_slots = 4;
constexpr Slot player_slots = first_armour_slot + armour_slots;

// Each takes a twenty-fifth off an attack.
constexpr int full_armour_points = 20;
constexpr double share_per_armour_point = 0.04;

using ArmourStacks = std::array<ItemStack, armour_slots>;
using ArmourItems = std::array<ItemId, armour_slots>;

constexpr bool is_armour_slot(size_t slot) {
    return slot >= first_armour_slot && slot < player_slots;
}

constexpr Slot slot_for(const Armour& armour) {
    return static_cast<Slot>(first_armour_slot + static_cast<int>(armour.slot));
}

// An armour slot takes one piece of its own sort, and any other slot takes anything.
bool fits_slot(const ItemStack& stack, size_t slot, const ItemBook& book);

ArmourItems items_of(const ArmourStacks& armour);

// What is worn out counts as nothing in these three.
int armour_points(const ArmourStacks& armour, const ItemBook& book);
Weapon weapon_of(const ItemStack& held, const ItemBook& book);
bool is_sound_shield(const ItemStack& stack, const ItemBook& book);

} // namespace farvox
