// Where a player looks, in whole 65536ths of a turn, and a sine that gives the same bits on every machine.
#pragma once

#include <glm/vec3.hpp>

#include <cstdint>

namespace farvox {

constexpr int angle_turn = 65536;
constexpr int angle_quarter = angle_turn / 4;

double sine(int angle);

inline double cosine(int angle) {
    return sine(angle + angle_quarter);
}

// Yaw 0 faces -Z and a quarter turn faces +X. A negative pitch looks down.
struct Gaze {
    uint16_t yaw = 0;
    int16_t pitch = 0;

    // Wraps the yaw and clamps the pitch to straight up or down.
    static Gaze from_degrees(double yaw, double pitch);

    double yaw_degrees() const { return yaw * 360.0 / angle_turn; }
    double pitch_degrees() const { return pitch * 360.0 / angle_turn; }

    glm::dvec3 direction() const { return {sine(yaw) * cosine(pitch), sine(pitch), -cosine(yaw) * cosine(pitch)}; }

    bool operator==(const Gaze&) const = default;
};

} // namespace farvox
