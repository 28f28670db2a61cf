// Knock-back, which both sides give a player's body just before the same step.
#pragma once

#include "common/sim/body.hpp"

namespace farvox {

namespace limits {

constexpr double push_speed = 64; // in blocks a second, along each axis

} // namespace limits

inline void push_body(Body& body, const glm::dvec3& push) {
    if (push != glm::dvec3(0) && !body.sitting) {
        body.velocity += push;
        body.on_ground = body.on_ground && push.y <= 0;
    }
}

} // namespace farvox
