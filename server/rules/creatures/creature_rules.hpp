// What happens to creatures: their turns, being used and hit, harm and death.
#pragma once

#include "server/rules/creatures/creature_events.hpp"
#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Null unless it is a player's.
Player* player_of(const PlayParts& play, const Entity& entity);

// For any entity, a player's too. One that dies is gone when this returns. A player who did it is told the result.
HarmResult hurt(const PlayParts& play, Entity& entity, const Harm& harm, TimePoint now);

Verdict perform(const PlayParts& play, Player& player, const message::TouchEntity& touch, TimePoint now);

// Once a tick, before the bodies move.
void tick_creatures(const PlayParts& play, TimePoint now);

} // namespace farvox::server
