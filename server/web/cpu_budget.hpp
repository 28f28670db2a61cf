// Holds work to a share of one CPU, with room for a burst.
#pragma once

#include "common/base/clock.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace farvox::server {

class CpuBudget {
public:
    // It starts with the whole `burst` of CPU time saved up.
    CpuBudget(double share, Duration burst) : share_(share), saving_time_(time_to_earn(burst)) {}

    void spend(Duration cpu, TimePoint now) { ready_at_ = std::max(ready_at_, now - saving_time_) + time_to_earn(cpu); }

    // No more work may start before this.
    TimePoint ready_at() const { return ready_at_; }

private:
    Duration time_to_earn(Duration cpu) const { return from_seconds(to_seconds(cpu) / share_); }

    double share_;
    Duration saving_time_;
    TimePoint ready_at_ = TimePoint::min();
};

// Or until `stop`.
inline void sleep_until(TimePoint time, const std::stop_token& stop) {
    if (time > clock_now()) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_until(lock, stop, time, [] { return false; });
    }
}

} // namespace farvox::server
