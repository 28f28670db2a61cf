// Time that can stand still, and then goes on from where it stood.
#pragma once

#include "common/base/clock.hpp"

#include <algorithm>

namespace farvox {

// It reads as real time, less all the time that it has been paused.
class PausableClock {
public:
    // A real time from just before the last pause ended reads as the pause, so that the clock never runs backwards.
    TimePoint at(TimePoint real_now) const {
        return is_paused_ ? stood_at_ : std::max(real_now - paused_for_, stood_at_);
    }

    bool is_paused() const { return is_paused_; }

    void set_paused(bool paused, TimePoint real_now) {
        stood_at_ = at(real_now);
        paused_for_ = real_now - stood_at_;
        is_paused_ = paused;
    }

private:
    bool is_paused_ = false;
    TimePoint stood_at_ = TimePoint::min();
    Duration paused_for_{};
};

} // namespace farvox
