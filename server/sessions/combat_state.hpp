// What a fight leaves with a player from one tick to the next. None of it is saved.
#pragma once

#include "common/sim/items/inventory.hpp"

#include <functional>

namespace farvox::limits {

constexpr double item_uses_per_second = 10; // for each player
constexpr double item_use_burst = 10;

} // namespace farvox::limits

namespace farvox::server {

struct Player;

// While the place button is down.
struct ItemInUse {
    Slot slot = 0;
    ItemId item = no_item;
    TimePoint since;
};

// An attack that the player has yet to see land.
struct PendingHit {
    TimePoint due;
    std::function<void(Player&, TimePoint)> land;
};

struct CombatState {
    std::optional<ItemInUse> use;
    std::vector<PendingHit> pending_hits;

    TimePoint next_blow_at;
    int swing_ticks = 0; // left of the last blow's stroke, during which no shield counts

    TimePoint grace_until;
    int grace_covers = 0;     // the hardest attack of this grace
    double armour_credit = 0; // the part of a point that armour has yet to take off

    glm::dvec3 push{0}; // that the client has yet to be told of
    uint32_t deaths = 0;
};

} // namespace farvox::server
