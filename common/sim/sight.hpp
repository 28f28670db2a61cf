// Whether a block can be seen from a point, which digging and using need in survival.
#pragma once

#include "common/sim/block_source.hpp"

#include <glm/vec3.hpp>

namespace farvox {

// Whether a straight line from `eye` reaches the block at `target` before any solid one, glass included. Plants and
// liquids hide nothing. It tries 25 points on each side that faces the eye, so it can miss what shows through a slit.
bool can_see(const BlockSource& world, const glm::dvec3& eye, BlockPos target);

// The same for the one line along `direction`, of length 1.
bool is_aimed_at(const BlockSource& world, const glm::dvec3& eye, const glm::dvec3& direction, BlockPos target);

} // namespace farvox
