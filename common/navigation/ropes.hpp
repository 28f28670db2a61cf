// Up and down sheer cliffs by the base game's climbing rope, which is thrown first. Once it hangs, it is a ladder.
#pragma once

#include "common/navigation/moves.hpp"

namespace farvox::navigation {

// Replaces `moves`. Each ends in a cell that will hold a part of the rope: its stake, or its lower end.
void find_rope_moves(const BlockSource& world, const Agent& agent, const Waypoint& from, std::vector<Move>& moves);

// Where to look, to throw the rope for such a move: at the cliff, or over its edge.
Gaze gaze_for_rope(const Waypoint& from, const Waypoint& to);

} // namespace farvox::navigation
