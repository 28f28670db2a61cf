// A bed: the player respawns there for as long as it stands.

#include "server/rules/using.hpp"

namespace farvox::server::behaviours {

Verdict sleep(const PlayParts& play, Player& player, BlockPos pos, TimePoint /*now*/) {
    player.bed = pos;
    play.events.tell(SleepEvent{player});
    return {Outcome::accepted, "This is your bed: if you die, you wake here"};
}

} // namespace farvox::server::behaviours
