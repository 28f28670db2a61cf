// Running jumps, in any direction and as far as a body can make them: up, down, and onto a ladder.
#pragma once

#include "common/navigation/moves.hpp"

#include <functional>

namespace farvox::navigation {

// Whether the ground ends beside a waypoint.
bool is_brink(const BlockSource& world, const Waypoint& at);

// Replaces `moves`. Each is rehearsed, which costs many times what other moves do, so only those that are wanted.
void find_vaults(const BlockSource& world, const Agent& agent, const Waypoint& from,
                 const std::function<bool(const Waypoint&)>& is_wanted, std::vector<Move>& moves);

} // namespace farvox::navigation
