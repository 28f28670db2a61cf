// How long the tick thread was busy during each tick of the last 30 seconds.
#pragma once

#include "common/base/clock.hpp"
#include "common/sim/body.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace farvox::server {

class TickTimes {
public:
    // Work between ticks counts towards the next one.
    void add(Duration busy) { busy_ += busy; }

    void end_tick(TimePoint now) {
        ticks_[count_++ % ticks_.size()] = {now, std::exchange(busy_, {})};
        last_end_ = now;
    }

    // `share` is 0.5 for the median.
    double percentile_ms(double share) const {
        std::array<Duration, most_ticks> all{};
        size_t count = 0;
        for (const Tick& tick : std::span(ticks_).first(std::min(count_, ticks_.size()))) {
            if (last_end_ - tick.ended_at <= window) {
                all[count++] = tick.busy;
            }
        }
        if (count == 0) {
            return 0;
        }
        const std::span recent(all.data(), count);
        const auto wanted = recent.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(count - 1));
        std::ranges::nth_element(recent, wanted);
        return to_milliseconds(*wanted);
    }

private:
    static constexpr Duration window = std::chrono::seconds(30);
    static constexpr size_t most_ticks = window / tick_duration + 1;

    struct Tick {
        TimePoint ended_at;
        Duration busy{};
    };

    std::array<Tick, most_ticks> ticks_{}; // a ring
    size_t count_ = 0;
    TimePoint last_end_;
    Duration busy_{};
};

} // namespace farvox::server
