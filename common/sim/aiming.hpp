// What an item is pointed at, and what stands in the way of a blow or a shot.
#pragma once

#include "common/sim/raycast.hpp"

namespace farvox {

// The first solid block along a ray. It passes through plants as well as liquids.
std::optional<RayHit> raycast_solid(const BlockSource& world, const glm::dvec3& origin, const glm::dvec3& direction,
                                    double max_distance);

// As can_see, for a cell that may hold a liquid or nothing.
bool can_see_cell(const BlockSource& world, const glm::dvec3& eye, BlockPos cell);

// The side that someone at `eye` would most likely click: one that faces them and is open, and the top before others.
Face likely_face(const BlockSource& world, const glm::dvec3& eye, BlockPos cell);

// The lower of the two arcs on which a shot of that speed gets there. Nothing if it is out of range.
std::optional<glm::dvec3> direction_of_shot(const glm::dvec3& way, double speed, double gravity);

} // namespace farvox
