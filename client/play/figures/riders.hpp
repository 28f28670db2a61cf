// Keeps riders and their mounts together in a frame, though each is told of in its own way and at its own rate.
#pragma once

#include "client/play/frame_snapshot.hpp"

namespace farvox::client {

// The action that a boat and its rower play together while it moves.
constexpr std::string_view rowing_action = "row";

// Puts each mount where its rider is, and then the rider and the passenger on their seats. The player faces `own_gaze`,
// and as a passenger their `feet` move to that seat.
void seat_riders(FrameSnapshot& snapshot, Gaze own_gaze, TimePoint now);

} // namespace farvox::client
