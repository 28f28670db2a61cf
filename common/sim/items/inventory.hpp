// Rows of slots, and the ways items go in, out and between them. None of these makes or loses an item but craft().
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/body.hpp"
#include "common/sim/items/items.hpp"
#include "common/sim/outcome.hpp"

#include <set>

namespace farvox {

// Names a place for items in requests: the inventory from 0, of which the hotbar is the start, or one of those below.
using Slot = uint8_t;

constexpr Slot hotbar_slots = 9;
constexpr Slot inventory_slots = 36;
constexpr Slot first_container_slot = 64; // of the container that is open
constexpr Slot the_ground = 254;

// Wherever there is room: between the container and the inventory if one is open, and otherwise between the hotbar and
// the rest.
constexpr Slot other_side = 255;

using Stacks = std::span<ItemStack>;

int count_of(std::span<const ItemStack> stacks, ItemId item);

// Tops up stacks of the same item and data, then fills empty slots. Gives what did not fit.
ItemStack add_items(Stacks stacks, ItemStack items, const ItemBook& book);

// Takes from the last slots first, and those that carry data only after the others, and gives how many it took.
int remove_items(Stacks stacks, ItemId item, int count);

// Takes up to `wanted.count` of that item with just that data, and gives how many it took.
int remove_matching(Stacks stacks, const ItemStack& wanted);

// As remove_matching, and then those that have been worn or mended since: for taking back what someone has used.
int remove_however_worn(Stacks stacks, const ItemStack& wanted);

void take_from(ItemStack& stack, int count);

// Moves as many of `count` as fit. A whole stack swaps with one that it does not stack with. False if nothing moved.
bool move_between(ItemStack& from, ItemStack& to, int count, const ItemBook& book);

// All of it or nothing: accepted, missing_items or no_room. The station is the caller's to check.
Outcome craft(Stacks stacks, const Recipe& recipe, int times, const ItemBook& book);

// How often `recipe` can be made from `stacks`, up to a stack of its output.
int times_craftable(std::span<const ItemStack> stacks, const Recipe& recipe, const ItemBook& book);

// The stations of the blocks that are within reach and in sight. Looks at some 2,000 blocks, so not for every frame.
std::set<std::string, std::less<>> stations_in_reach(const BlockSource& world, const Body& body);

// An empty `station` is always at hand.
bool station_in_reach(const BlockSource& world, const Body& body, std::string_view station);

} // namespace farvox
