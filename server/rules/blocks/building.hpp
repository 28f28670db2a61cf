// The rules for placing and digging blocks.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Changes nothing, and raises no DigEvent or PlaceEvent.
Verdict check_set_block(const PlayParts& play, const Player& player, const message::SetBlock& set, TimePoint now);

// In survival, placing uses up an item and digging drops the loot. How long a dig takes is the caller's concern.
Verdict perform(const PlayParts& play, Player& player, const message::SetBlock& set, TimePoint now);

} // namespace farvox::server
