#include "client/play/figures/head_turn.hpp"

#include "client/appearance/scatter.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace farvox::client {
namespace {

constexpr glm::vec2 widest_turn_degrees{70, 45};
constexpr glm::vec2 widest_glance_degrees{45, 12};
constexpr double turn_seconds = 0.13;

// What is further round than this is behind it, and out of its sight.
constexpr double behind_degrees = 140;

} // namespace

glm::vec2 HeadTurn::advance(const Focus& focus, double seconds) {
    age_s_ += seconds;
    glm::vec2 wanted = focus.is_idle ? glance() : glm::vec2(0);
    if (const std::optional<glm::dvec3>& way = focus.watched) {
        const double yaw = std::remainder(glm::degrees(std::atan2(way->x, -way->z)) - focus.gaze.yaw_degrees(), 360);
        const double pitch = glm::degrees(std::atan2(way->y, std::hypot(way->x, way->z))) - focus.gaze.pitch_degrees();
        if (std::abs(yaw) < behind_degrees) {
            wanted = glm::clamp(glm::vec2(yaw, pitch), -widest_turn_degrees, widest_turn_degrees);
        }
    }
    degrees_ = glm::mix(degrees_, wanted, static_cast<float>(1 - std::exp(-seconds / turn_seconds)));
    return degrees_;
}

// Each creature has its own beat, of two to four seconds, and looks ahead on about half of them.
glm::vec2 HeadTurn::glance() const {
    const auto random = [&](int beat, int part) { return scatter(static_cast<int>(id_ % 0x10000), beat, part); };
    const auto beat = static_cast<int>(age_s_ / (2 + 2 * random(0, 0)) + random(0, 1));
    const float side = 2 * random(beat, 2) - 1;
    const glm::vec2 way((side + std::copysign(1.0F, side)) / 2, 2 * random(beat, 3) - 1);
    return random(beat, 4) < 0.5F ? glm::vec2(0) : way * widest_glance_degrees;
}

} // namespace farvox::client
