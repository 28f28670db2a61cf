// The rules for using an item: a click, or a hold and its release.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

Verdict perform(const PlayParts& play, Player& player, const message::UseItem& request, TimePoint now);

// Once a tick. Ends a hold whose item has left its slot, and tells of changes of armour.
void tick_equipment(const PlayParts& play, Player& player, TimePoint now);

} // namespace farvox::server
