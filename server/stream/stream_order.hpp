// The order in which a player's view is sent: the ground, then the horizon, then detail where it shows most.
#pragma once

#include "common/sim/angles.hpp"
#include "common/voxel/view.hpp"

namespace farvox::server {

// Sorts the first to be sent to the front. Apart from the ground, no column comes before its parent, and no chunk
// before its column.
void sort_for_sending(std::vector<PieceKey>& pieces, const View& view, Gaze gaze);

} // namespace farvox::server
