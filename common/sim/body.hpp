// The body of a player or any other entity, and what steers it.
#pragma once

#include "common/base/clock.hpp"
#include "common/sim/angles.hpp"
#include "common/voxel/coords.hpp"

#include <cmath>

namespace farvox {

// Both rates are part of the protocol.
constexpr int steps_per_second = 60;
constexpr int ticks_per_second = 20;
constexpr Duration step_duration = Duration(std::chrono::seconds(1)) / steps_per_second;
constexpr Duration tick_duration = Duration(std::chrono::seconds(1)) / ticks_per_second;

// An upright box that does not turn. Sizes are whole sixteenths, so that contact with a block is exact anywhere in
// the world.
struct BodyShape {
    double half_width = 0;
    double height = 0;
    double eye_height = 0;
    double swim_depth = 0; // a liquid carries the body once it is this deep

    bool operator==(const BodyShape&) const = default;
};

constexpr BodyShape player_shape{
    .half_width = 5.0 / 16, .height = 29.0 / 16, .eye_height = 26.0 / 16, .swim_depth = 6.0 / 16};

// Changes of a player's abilities are counted modulo this.
constexpr uint8_t mode_serials = 16;

// What a player or a creature asks for during one step.
struct Input {
    static constexpr int8_t full = 127;

    int8_t forward = 0; // from -full to full
    int8_t right = 0;
    Gaze gaze;
    uint8_t fly_speed = 12; // blocks a second
    bool jump = false;      // also rises in flight and in water
    bool sneak = false;     // also sinks
    bool sprint = false;
    bool fly = false;
    uint8_t mode_serial = 0; // of the player's abilities that the client predicted this step with

    // The same look and flight with no key down.
    Input idle() const { return {.gaze = gaze, .fly_speed = fly_speed, .fly = fly}; }

    // The yaw that a glider or a boat makes for: the gaze's, and up to an eighth of a turn to either side.
    int course() const { return gaze.yaw + right * (angle_turn / 8) / full; }

    bool operator==(const Input&) const = default;
};

inline BlockPos block_at(const glm::dvec3& point) {
    return {static_cast<int32_t>(std::floor(point.x)), static_cast<int32_t>(std::floor(point.y)),
            static_cast<int32_t>(std::floor(point.z))};
}

inline glm::dvec3 corner_of(BlockPos pos) {
    return {pos.x, pos.y, pos.z};
}

// Where the feet are of someone who stands in the middle of a cell.
inline glm::dvec3 feet_in(BlockPos pos) {
    return corner_of(pos) + glm::dvec3(0.5, 0, 0.5);
}

struct Body {
    static constexpr double seated_eye_drop = 4.0 / 16;
    static constexpr double lying_eye_height = 7.0 / 16;

    glm::dvec3 position{0}; // the middle of the feet
    glm::dvec3 velocity{0}; // blocks a second
    bool on_ground = false;
    bool flying = false;
    bool swimming = false;
    bool sneaking = false;
    bool sitting = false;       // see seats.hpp
    bool lying = false;         // only while sitting
    bool riding = false;        // see riding.hpp
    bool gliding = false;       // see gliding.hpp
    bool jump_released = false; // in the air, with a glider: the next jump opens it
    uint16_t heading = 0;       // of a boat's bow, as a yaw
    double lift = 0;            // the part of a glider's upward velocity that is the air's
    BodyShape shape = player_shape;

    double eye_height() const { return lying ? lying_eye_height : shape.eye_height - (sitting ? seated_eye_drop : 0); }
    glm::dvec3 eye() const { return position + glm::dvec3(0, eye_height(), 0); }
    glm::dvec3 centre() const { return position + glm::dvec3(0, shape.height / 2, 0); }

    bool operator==(const Body&) const = default;
};

} // namespace farvox
