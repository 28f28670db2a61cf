// The rules for a player's items: moving, crafting and picking up.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

Verdict perform(const PlayParts& play, Player& player, const message::MoveItems& move, TimePoint now);
Verdict perform(const PlayParts& play, Player& player, const message::Craft& request, TimePoint now);

// What does not fit lands at the player's feet.
void give(const PlayParts& play, Player& player, const ItemStack& items);

void pick_up(const PlayParts& play, Player& player, TimePoint now);

void close_container(const PlayParts& play, Player& player);

// Sends the inventory and the open container if they have changed. Closes a container that is gone or out of reach.
void tell_belongings(const PlayParts& play, Player& player);

} // namespace farvox::server
