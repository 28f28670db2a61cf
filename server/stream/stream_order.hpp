// The order in which a player's view is sent: the ground, then the horizon, then detail where it shows most.
#pragma once

#include "common/sim/angles.hpp"
#include "common/voxel/view.hpp"

#include <glm/vec2.hpp>

namespace farvox::server {

// Sorts the first to be sent to the front. Apart from the ground, here and as far ahead as `lead`, no column comes
// before its parent, and no chunk before its column.
void sort_for_sending(std::vector<PieceKey>& pieces, const View& view, Gaze gaze, glm::dvec2 lead = glm::dvec2(0));

} // namespace farvox::server
