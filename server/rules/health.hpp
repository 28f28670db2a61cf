// What hurts in survival, and dying of it.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Once a tick, after the body has moved.
void tick_health(const PlayParts& play, Player& player, TimePoint now);

} // namespace farvox::server
