// Sitting and lying: where a body is on a seat or a bed, and where it stands when it gets up. The seat is the block in
// the cell of its feet.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/body.hpp"

namespace farvox {

// With the hips on the seat, and a little towards its `facing`. Nothing if there is no seat, or no room for a head
// above it.
std::optional<glm::dvec3> seat_position(const BlockSource& world, BlockPos seat);

// On top of the block, with the head towards its other part if it has one. Nothing if it is no lower than its cell, or
// if there is no room above it.
std::optional<glm::dvec3> lying_position(const BlockSource& world, BlockPos bed);

// The way that someone who sits or lies at `position` faces, which follows from where in the cell that is. Nothing on a
// seat that has no front.
std::optional<uint16_t> seated_yaw(const glm::dvec3& position);

// The places around a seat that have room, ground and nothing harmful: in front, beside it, behind, and last on top.
std::vector<glm::dvec3> places_around_seat(const BlockSource& world, BlockPos seat, const BodyShape& shape);

// Whether the body could walk or drop to one of those in a straight line or round one corner. So no seat leads through
// a wall.
bool can_get_to_seat(const BlockSource& world, const Body& body, BlockPos seat);

// One step of a body that sits. Jumping or sneaking gets it up, if there is a place for it; so does losing the seat.
void step_seated(Body& body, const Input& input, const BlockSource& world);

} // namespace farvox
