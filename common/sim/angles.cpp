#include "common/sim/angles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace farvox {
namespace {

constexpr int table_steps = 1024; // in a quarter turn
constexpr int angles_per_step = angle_quarter / table_steps;

// The Taylor series up to the 21st power, in Horner's form.
constexpr double series_sine(double radians) {
    double sum = 1;
    for (int power = 21; power > 1; power -= 2) {
        sum = 1 - sum * radians * radians / (power * (power - 1));
    }
    return sum * radians;
}

constexpr std::array<double, table_steps + 1> quarter_sine = [] {
    std::array<double, table_steps + 1> table{};
    for (int step = 0; step < table_steps; ++step) {
        table[step] = series_sine(step * std::numbers::pi / (2 * table_steps));
    }
    table.back() = 1;
    return table;
}();

} // namespace

double sine(int angle) {
    const int step = static_cast<uint16_t>(angle + angles_per_step / 2) / angles_per_step;
    const int in_half = step % (2 * table_steps);
    const double size = quarter_sine[std::min(in_half, 2 * table_steps - in_half)];
    return step < 2 * table_steps ? size : -size;
}

Gaze Gaze::from_degrees(double yaw, double pitch) {
    const auto to_angle = [](double degrees) { return std::lround(degrees * angle_turn / 360); };
    return {static_cast<uint16_t>(to_angle(std::fmod(yaw, 360))),
            static_cast<int16_t>(to_angle(std::clamp(pitch, -90.0, 90.0)))};
}

} // namespace farvox
