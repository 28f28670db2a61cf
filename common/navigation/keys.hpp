// Turns a wanted velocity into a body's keys. Speeds are in blocks a second, and distances in blocks.
#pragma once

#include "common/sim/body.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace farvox::navigation {

// The speed that is asked for with one block to go. Feet brake better than air and water do.
constexpr double ground_approach = 8;
constexpr double loose_approach = 3.5;

// How hard the keys work against a velocity that differs from the wanted one.
constexpr double correction = 3;

constexpr double resting_speed = 0.5;

inline glm::dvec3 flat(const glm::dvec3& vector) {
    return {vector.x, 0, vector.z};
}

// Points along `way`, at a speed that falls to nothing at its end.
inline glm::dvec3 approach(const glm::dvec3& way, double urgency, double top_speed) {
    const double distance = glm::length(way);
    return distance == 0 ? way : way * (std::min(distance * urgency, top_speed) / distance);
}

// Sets the keys that bring the velocity over the ground to `wanted`, where full keys give `top_speed`.
inline void press_toward(Input& input, const Body& body, const glm::dvec3& wanted, double top_speed) {
    const glm::dvec3 push = flat(wanted + (wanted - body.velocity) * correction) / top_speed;
    const glm::dvec3 keys = push * (Input::full / std::max(glm::length(push), 1.0));
    const double sin_yaw = sine(input.gaze.yaw);
    const double cos_yaw = cosine(input.gaze.yaw);
    input.forward = static_cast<int8_t>(std::lround(keys.x * sin_yaw - keys.z * cos_yaw));
    input.right = static_cast<int8_t>(std::lround(keys.x * cos_yaw + keys.z * sin_yaw));
}

} // namespace farvox::navigation
