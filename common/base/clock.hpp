// Monotonic time. State machines take the time as an argument; only the loops that drive them read the clock.
#pragma once

#include <chrono>

namespace farvox {

using Duration = std::chrono::steady_clock::duration;
using TimePoint = std::chrono::steady_clock::time_point;

inline TimePoint clock_now() {
    return std::chrono::steady_clock::now();
}

constexpr double to_seconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

constexpr double to_milliseconds(Duration duration) {
    return std::chrono::duration<double, std::milli>(duration).count();
}

constexpr Duration from_seconds(double seconds) {
    return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

} // namespace farvox
