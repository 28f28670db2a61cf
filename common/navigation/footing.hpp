// Where a body has room, and what holds it there.
#pragma once

#include "common/navigation/agent.hpp"

#include <array>

namespace farvox::navigation {

constexpr int x_axis = 0;
constexpr int y_axis = 1;
constexpr int z_axis = 2;
constexpr glm::dvec3 up{0, 1, 0};

constexpr std::array<Face, 4> sides{Face::west, Face::east, Face::north, Face::south};

// How far below its feet a body feels the ground.
constexpr double sole = 1.0 / box_units;

// What keeps a body from falling.
enum class Support : uint8_t { ground, water, ladder, flight };

enum class Gait : uint8_t {
    plain, // walking, stepping, dropping, swimming, climbing or flying
    jump,  // up onto the next cell
    leap,  // over a gap
    vault, // a running jump: see vaults.hpp
    work,  // after digging or building: see earthworks.hpp
    glide, // see glides.hpp; a PathFollower makes neither this nor the next
    rope,  // see ropes.hpp
};

// A place where an agent is centred in its cells, and how that is reached from the one before.
struct Waypoint {
    glm::dvec3 feet{0};
    Support support = Support::ground;
    Gait gait = Gait::plain;

    bool operator==(const Waypoint&) const = default;
};

bool collides(const BlockState& state, BlockPos pos, const Bounds& bounds);
bool is_harmless(const BlockSource& world, const Bounds& bounds);

// Loaded, harmless, and with nothing solid in it.
bool is_clear(const BlockSource& world, const Bounds& bounds);

bool is_on_ladder(const BlockSource& world, const Agent& agent, const glm::dvec3& feet);

// Whether feet rest on a box that reaches above its cell. That is there to keep bodies off it.
bool is_on_fence(const BlockSource& world, const glm::dvec3& feet);

// Whether a swimmer has more water above the cell that carries it.
bool is_submerged(const BlockSource& world, const Agent& agent, const glm::dvec3& feet);

// A liquid carries a body by its middle. One that is centred on a corner is afloat for sure only with liquid all round.
bool is_surely_afloat(const BlockSource& world, const Agent& agent, const glm::dvec3& feet);

// Moves as far as it can, and tells whether that was all the way.
bool slide(const BlockSource& world, const Agent& agent, glm::dvec3& feet, int axis, double distance);

// Where a body that is let go at `feet` comes to rest, if it does so unhurt.
std::optional<Waypoint> land(const BlockSource& world, const Agent& agent, glm::dvec3 feet);

} // namespace farvox::navigation
