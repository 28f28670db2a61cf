// Judges the way from a spawn to a landmark: whether one sees it, can walk there, and sees another from its top.
#pragma once

#include "server/terrain/places/atlas.hpp"
#include "server/terrain/terrain.hpp"

namespace farvox::server::placing {

// Those on land that may lie ahead.
std::vector<Atlas::SquarePtr> landmarks_ahead(const Terrain& terrain, BlockPos feet);

// Whether the land leaves another landmark on land in view of its top.
bool has_neighbour_in_sight(const Terrain& terrain, const Layout& landmark);

// Whether no place is close by, whose residents could meet a new player, and none within its `min_distance`.
bool is_left_alone(const Terrain& terrain, BlockPos feet);

// Whether it lies some hundred blocks to the north, well inside the first view.
bool lies_ahead(const Place& landmark, int32_t x, int32_t z);

// Whether the land and its forests leave its upper half in view. Quick, and blind to single trees and other places.
bool rises_into_view(const Terrain& terrain, const Place& landmark, BlockPos feet);

// Whether no generated cell hides its upper half.
bool is_in_plain_sight(const Terrain& terrain, const Place& landmark, BlockPos feet);

// Whether a dry and gentle way leads to its foot, in well under ten minutes.
bool can_walk_to(const Terrain& terrain, const Layout& landmark, BlockPos feet);

} // namespace farvox::server::placing
