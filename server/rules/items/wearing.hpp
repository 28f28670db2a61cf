// Wears down what a player uses.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Told after an item has taken wear.
struct WearEvent {
    Player& player;
    Slot slot = 0;
    ItemId item = no_item;
    int amount = 0;
    int uses_left = 0;
};

// Does nothing in creative, or to an item that has no durability or is worn out. A negative amount mends.
void wear_item(const PlayParts& play, Player& player, Slot slot, int amount = 1);

} // namespace farvox::server
