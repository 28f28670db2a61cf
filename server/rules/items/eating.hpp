// Eating. On peaceful food heals; above it, what food does is up to the followers of EatEvent.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

Verdict perform(const PlayParts& play, Player& player, const message::Eat& eat, TimePoint now);

} // namespace farvox::server
