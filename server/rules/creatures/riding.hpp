// Getting on and off a creature. While it is ridden it takes no steps, and is wherever its rider is.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Onto the seat that steers, or else the passenger's.
Verdict mount(const PlayParts& play, Player& player, Entity& creature);
void dismount(const PlayParts& play, Player& player);

// After the player's steps. It also ends a ride that a sneak, a teleport or the creature's death has cut short.
void carry_mount(const PlayParts& play, Player& player);

// The creature moves by itself again.
void release_mount(const PlayParts& play, const Player& player);

} // namespace farvox::server
