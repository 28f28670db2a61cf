// The figures of a glider and of a boat's hull, which are data. Speeds are in blocks a second.
#pragma once

namespace farvox {

struct Glider {
    float speed = 16;     // at which it goes furthest, and which it holds with a level gaze
    float top_speed = 42; // a dive never quite reaches it
    float ratio = 14;     // the blocks that it covers for each that it sinks, at `speed` in still air
    float turn = 125;     // in degrees a second
    float lift = 1;       // multiplies an updraft

    bool operator==(const Glider&) const = default;
};

struct Hull {
    float speed = 7;
    float sprint_speed = 10;
    float turn = 100; // in degrees a second

    bool operator==(const Hull&) const = default;
};

namespace limits {

constexpr float least_glider_speed = 4;
constexpr float vehicle_speed = 64;
constexpr float least_glide_ratio = 2;
constexpr float glide_ratio = 64;
constexpr float vehicle_turn = 360;
constexpr float glider_lift = 4;

} // namespace limits

} // namespace farvox
