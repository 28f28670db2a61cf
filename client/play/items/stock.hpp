// The items within the player's reach, and what the player may ask to do with them.
#pragma once

#include "common/sim/items/equipment.hpp"

#include <variant>
#include <vector>

namespace farvox::client {

struct Stock {
    std::vector<ItemStack> inventory = std::vector<ItemStack>(inventory_slots);
    ArmourStacks armour;
    std::vector<ItemStack> container; // empty unless one is open
    std::string container_name;       // of its block
    std::set<std::string, std::less<>> stations;

    bool has_station_for(const Recipe& recipe) const { return recipe.at.empty() || stations.contains(recipe.at); }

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
    std::vector<CraftStep> steps; // as a CraftPlan's
};

using ItemRequest = std::variant<std::monostate, MoveRequest, CraftRequest>;

} // namespace farvox::client
