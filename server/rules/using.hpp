// The rules for using a block and for writing on one.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Toggles the block, opens its container and runs its behaviour, as far as it has each.
Verdict perform(const PlayParts& play, Player& player, const message::UseBlock& use, TimePoint now);

Verdict perform(const PlayParts& play, Player& player, const message::WriteSign& write, TimePoint now);

// Fails if a block names a behaviour that this server lacks.
Result<> check_behaviours(const BlockRegistry& blocks);

// What a block with `behaviour = "NAME"` does when it is used, at its main cell. Each file in server/rules/behaviours
// defines one, under the file's own name. The text of its verdict is shown to the player.
using BlockBehaviour = Verdict(const PlayParts& play, Player& player, BlockPos pos, TimePoint now);

// The build makes this list.
const std::map<std::string_view, BlockBehaviour*>& block_behaviours();

} // namespace farvox::server
