// Holds a stream of messages to a rate in bytes, with a second's worth of slack. A message of any size may go whenever
// there is slack, and those after it wait until it is paid for.
#pragma once

#include "common/base/clock.hpp"

#include <algorithm>

namespace farvox::server {

class BytePacer {
public:
    explicit BytePacer(size_t bytes_per_second) : bytes_per_second_(static_cast<double>(bytes_per_second)) {}

    bool may_send(TimePoint now) const { return paid_at_ < now + std::chrono::seconds(1); }

    void count(size_t bytes, TimePoint now) {
        paid_at_ = std::max(paid_at_, now) + from_seconds(static_cast<double>(bytes) / bytes_per_second_);
    }

private:
    double bytes_per_second_;
    TimePoint paid_at_;
};

} // namespace farvox::server
