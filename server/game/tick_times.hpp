// How long the tick thread was busy during each tick of the last 30 seconds.
#pragma once

#include "common/base/clock.hpp"

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

namespace farvox {

class TickTimes {
public:
    // Work between ticks counts towards the next one.
    void add(Duration busy) { busy_ += busy; }

    void end_tick(TimePoint now) {
        ticks_.push_back({now, std::exchange(busy_, {})});
        while (now - ticks_.front().ended_at > window) {
            ticks_.pop_front();
        }
    }

    // `share` is 0.5 for the median.
    double percentile_ms(double share) const {
        if (ticks_.empty()) {
            return 0;
        }
        std::vector<Tick> sorted(ticks_.begin(), ticks_.end());
        const auto wanted = sorted.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(sorted.size() - 1));
        std::ranges::nth_element(sorted, wanted, {}, &Tick::busy);
        return to_milliseconds(wanted->busy);
    }

private:
    static constexpr Duration window = std::chrono::seconds(30);

    struct Tick {
        TimePoint ended_at;
        Duration busy{};
    };

    std::deque<Tick> ticks_;
    Duration busy_{};
};

} // namespace farvox
