// Where a body can get to from one waypoint, found by sweeping its box through the blocks as movement does.
#pragma once

#include "common/navigation/footing.hpp"

#include <vector>

namespace farvox::navigation {

struct Move {
    Waypoint to;
    double cost = 0; // in blocks of level walking
};

// Replaces `moves` with the safe ones from `from`. Doors that the agent can open count as open.
void find_moves(const BlockSource& world, const Agent& agent, const Waypoint& from, std::vector<Move>& moves);

// The waypoint that a body at rest, or in flight, starts from.
Waypoint first_waypoint(const BlockSource& world, const Agent& agent, const Body& body);

// Whether a body could fly straight between two points, with room to spare.
bool can_fly_straight(const BlockSource& world, const Agent& agent, const glm::dvec3& from, const glm::dvec3& to);

// A door that has to swing before a body can pass between two neighbouring waypoints.
std::optional<BlockPos> door_between(const BlockSource& world, const Agent& agent, const Waypoint& from,
                                     const Waypoint& to);

} // namespace farvox::navigation
