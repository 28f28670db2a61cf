// The wind, and the lift that it gives where it meets rising ground.
#pragma once

#include "common/sim/block_source.hpp"

#include <glm/vec3.hpp>

namespace farvox {

// In blocks a second, everywhere and always. The clouds drift with it.
constexpr double wind_x = -6;
constexpr double wind_z = -2;

// An updraft depends on the ground this far up and down the wind.
constexpr int32_t updraft_reach_blocks = 24;

// How fast the air rises at a point, in blocks a second: never negative, and 0 under a roof or where the ground is not
// loaded. The result is the same to the bit on every machine.
double updraft_at(const BlockSource& world, const glm::dvec3& point);

} // namespace farvox
