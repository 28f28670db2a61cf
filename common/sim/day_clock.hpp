// The time of day.
#pragma once

#include "common/base/clock.hpp"

#include <cmath>

namespace farvox {

struct DayClock {
    double time_of_day = 0;  // a fraction of the day: 0 is midnight and 0.5 is noon
    double day_length_s = 0; // 0 stops the clock

    DayClock after(Duration elapsed) const {
        const double days = time_of_day + (day_length_s > 0 ? to_seconds(elapsed) / day_length_s : 0);
        return {days - std::floor(days), day_length_s};
    }
};

} // namespace farvox
