// Caps the frame rate, also where the driver has no vertical sync.
#pragma once

#include "common/base/clock.hpp"

#include <algorithm>
#include <thread>

namespace farvox::client {

class FrameLimiter {
public:
    // Deadlines follow each other, so oversleeping one frame does not slow the rest; a late frame earns no catching up.
    void wait(int max_fps) {
        next_frame_ = std::max(next_frame_ + from_seconds(1.0 / max_fps), clock_now());
        std::this_thread::sleep_until(next_frame_);
    }

private:
    TimePoint next_frame_;
};

} // namespace farvox::client
