// The rules for placing, digging, writing on and using blocks. Each function judges a request and carries it out.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Whether the player can touch the block and may change it. If so, it is loaded.
Outcome check_access(const PlayParts& play, const Player& player, BlockPos pos, TimePoint now);

// Always true in creative, where builders and their tools work through walls.
bool is_in_sight(const PlayParts& play, const Player& player, BlockPos pos);

// Changes nothing.
Outcome check_set_block(const PlayParts& play, const Player& player, const message::SetBlock& set, TimePoint now);

// In survival, placing uses up an item and digging drops the loot. How long a dig takes is the caller's concern.
Outcome perform(const PlayParts& play, Player& player, const message::SetBlock& set, TimePoint now);

Outcome perform(const PlayParts& play, Player& player, const message::WriteSign& write, TimePoint now);
Outcome perform(const PlayParts& play, Player& player, const message::UseBlock& use, TimePoint now);

} // namespace farvox::server
