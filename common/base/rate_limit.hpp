// A token bucket: a steady rate with room for a burst.
#pragma once

#include "common/base/clock.hpp"

#include <algorithm>

namespace farvox {

class RateLimit {
public:
    // The bucket starts full.
    RateLimit(double per_second, double burst) : interval_(from_seconds(1 / per_second)), burst_(burst) {}

    // Spends one token, if there is one.
    bool take(TimePoint now) {
        const TimePoint due = std::max(full_at_, now) + interval_;
        if (due - now > interval_ * burst_) {
            return false;
        }
        full_at_ = due;
        return true;
    }

private:
    Duration interval_;
    double burst_;
    TimePoint full_at_;
};

} // namespace farvox
