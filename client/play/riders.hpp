// Keeps riders and their mounts together in a frame, though each is told of in its own way and at its own rate.
#pragma once

#include "client/play/frame_snapshot.hpp"

namespace farvox::client {

// Puts each mount where its rider is, and then the rider on its back. The player faces `own_gaze`.
void seat_riders(FrameSnapshot& snapshot, Gaze own_gaze);

} // namespace farvox::client
