// The clock of the sky: the time of day, and what the weather follows from.
#pragma once

#include "common/base/clock.hpp"

#include <array>
#include <cmath>
#include <string_view>

namespace farvox {

// All but the first hold everywhere, and for as long as an admin leaves them.
enum class WeatherSetting : uint8_t { natural, clear, rain, storm };

inline constexpr std::array<std::string_view, 4> weather_setting_names{"natural", "clear", "rain", "storm"};

struct DayClock {
    static constexpr double greatest_age_s = 1e11;

    double time_of_day = 0;  // a fraction of the day: 0 is midnight and 0.5 is noon
    double day_length_s = 0; // 0 stops the sun
    double age_s = 0;        // for how long the world has run; setting the time of day does not move it
    WeatherSetting weather = WeatherSetting::natural;

    DayClock after(Duration elapsed) const {
        const double days = time_of_day + (day_length_s > 0 ? to_seconds(elapsed) / day_length_s : 0);
        return {days - std::floor(days), day_length_s, age_s + to_seconds(elapsed), weather};
    }
};

} // namespace farvox
