// What hurts in survival, and dying of it.
#pragma once

#include "server/rules/combat/harm.hpp"
#include "server/rules/play_parts.hpp"

namespace farvox::server {

// What the blocks that a body is in do to it in half a second.
Harm harm_of_blocks(const World& world, const Body& body);

// All harm to a player goes through here. It tells the player, and has them die of it if it takes all their health.
// An attack first meets their defences.
HarmResult hurt(const PlayParts& play, Player& player, const Harm& harm, TimePoint now);

// Once a tick, after the body has moved.
void tick_health(const PlayParts& play, Player& player, TimePoint now);

} // namespace farvox::server
