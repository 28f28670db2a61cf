// The first block along a ray, and where a ray meets a box.
#pragma once

#include "common/sim/collision.hpp"

#include <glm/vec3.hpp>

namespace farvox {

struct RayHit {
    BlockPos block;
    StateId state = air;
    Face face = Face::up; // through which the ray entered
    glm::dvec3 point{0};
    double distance = 0;
};

// With `stop` it still passes through the liquid of the cell that it starts in.
enum class Liquids : uint8_t { pass, stop };

// Tests each block's own boxes, and ends where the world is not loaded. `direction` has length 1.
std::optional<RayHit> raycast(const BlockSource& world, const glm::dvec3& origin, const glm::dvec3& direction,
                              double max_distance, Liquids liquids = Liquids::pass);

// How far along the ray it enters the box: 0 if it starts inside, and nothing if it misses.
std::optional<double> distance_to(const Bounds& box, const glm::dvec3& origin, const glm::dvec3& direction);

} // namespace farvox
