// The rules for using a block and for writing on one.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Toggles the block, opens its container and runs its behaviour, as far as it has each.
Verdict perform(const PlayParts& play, Player& player, const message::UseBlock& use, TimePoint now);

Verdict perform(const PlayParts& play, Player& player, const message::WriteSign& write, TimePoint now);

struct BehaviourOutcome {
    bool is_known = false; // some mod that runs has the block's `behaviour`
    bool has_failed = false;
    bool is_refused = false; // the block has toggled all the same, but its container shuts
    std::string text;        // for the player
};

// Only told, once a block that is used has toggled and opened, and before the player is answered.
struct BehaviourEvent {
    const Player& player;
    BlockPos pos; // of its main part
    StateId state = air;
    BehaviourOutcome& outcome;
    bool is_guest = false; // they may not build there, so only public behaviours run
};

// Only told: may those who cannot build there use this block, as they would a shop's counter?
struct PublicUseEvent {
    StateId state = air;
    bool& is_public;
};

} // namespace farvox::server
