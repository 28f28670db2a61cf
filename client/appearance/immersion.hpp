// What an eye is in.
#pragma once

#include "common/sim/block_source.hpp"

#include <glm/vec3.hpp>

namespace farvox::client {

enum class Medium : uint8_t { open_air, water, lava };

struct Immersion {
    Medium medium = Medium::open_air;
    double surface_y = 0;
};

Immersion immersion_at(const glm::dvec3& point, const BlockSource& world);

} // namespace farvox::client
