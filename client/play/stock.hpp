// The items within the player's reach, and what the player may ask to do with them.
#pragma once

#include "common/sim/inventory.hpp"

#include <variant>
#include <vector>

namespace farvox::client {

struct Stock {
    std::vector<ItemStack> inventory = std::vector<ItemStack>(inventory_slots);
    std::vector<ItemStack> chest; // empty unless one is open
    bool at_furnace = false;

    // Null if there is no such slot.
    ItemStack* find(Slot slot);
    ItemStack at(Slot slot) const;
};

struct MoveRequest {
    Slot from = 0;
    Slot to = 0;
    uint16_t count = 0;

    bool operator==(const MoveRequest&) const = default;
};

struct CraftRequest {
    uint16_t recipe = 0;
    uint16_t times = 1;
};

using ItemRequest = std::variant<std::monostate, MoveRequest, CraftRequest>;

} // namespace farvox::client
