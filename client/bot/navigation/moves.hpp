// Where a body can get to from one cell, found by sweeping its box through the blocks as movement does.
#pragma once

#include "common/sim/collision.hpp"

#include <vector>

namespace farvox::bot {

// What keeps a body from falling.
enum class Support : uint8_t { ground, water, ladder, flight };

enum class Gait : uint8_t {
    plain, // walking, stepping, dropping, swimming, climbing or flying
    jump,  // up onto the next cell
    leap,  // over a gap
};

// A place to be, in the middle of a cell, and how it is reached from the one before.
struct Waypoint {
    glm::dvec3 feet{0};
    Support support = Support::ground;
    Gait gait = Gait::plain;

    bool operator==(const Waypoint&) const = default;
};

struct Move {
    Waypoint to;
    double cost = 0; // in blocks of level walking
};

// Replaces `moves` with the safe ones from `from`. Doors count as open.
void find_moves(const BlockSource& world, const Waypoint& from, std::vector<Move>& moves);

// The waypoint that a body at rest, or in flight, starts from.
Waypoint first_waypoint(const BlockSource& world, const Body& body);

// Whether a body could fly straight between two points, with room to spare.
bool can_fly_straight(const BlockSource& world, const glm::dvec3& from, const glm::dvec3& to);

// A door that has to swing before a body can pass between two neighbouring waypoints.
std::optional<BlockPos> door_between(const BlockSource& world, const Waypoint& from, const Waypoint& to);

bool is_ladder(const BlockSource& world, const glm::dvec3& feet);
bool is_under_water(const BlockSource& world, const glm::dvec3& feet);

} // namespace farvox::bot
