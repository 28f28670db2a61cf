// The small maths of the generator. It uses only + - * / and sqrt, which give the same bits on every machine.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace farvox::server {

constexpr float squared(float value) {
    return value * value;
}

constexpr float blend(float from, float to, float share) {
    return from + (to - from) * share;
}

constexpr float limited(float value, float low, float high) {
    const float raised = value < low ? low : value;
    return raised > high ? high : raised;
}

// Eases from 0, where `value` is at `from`, to 1, where it is at `to`.
constexpr float ramp(float from, float to, float value) {
    const float t = limited((value - from) * (1 / (to - from)), 0, 1);
    return t * t * (3 - 2 * t);
}

inline float length_of(float x, float z) {
    return std::sqrt(x * x + z * z);
}

// Halves go up.
inline int nearest_integer(float value) {
    return static_cast<int>(std::floor(value + 0.5F));
}

constexpr int32_t floor_divide(int32_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

struct Heading {
    float x = 1;
    float z = 0;
};

// The unit vector after so many turns, about: it walks round a diamond, since sine is not the same everywhere.
inline Heading heading_at(float turns) {
    const auto zigzag = [](float t) { return std::abs(4 * (t - std::floor(t)) - 2) - 1; };
    const float x = zigzag(turns);
    const float z = zigzag(turns - 0.25F);
    return {x / length_of(x, z), z / length_of(x, z)};
}

} // namespace farvox::server
