// Decides how many bulk bytes may be unacknowledged, so that the link is full but its queues stay short.
#pragma once

#include "common/base/clock.hpp"
#include "protocol/net/transport.hpp"

namespace farvox {

// The round trip above the lowest one lately seen is time spent in queues. Once per round trip the window is scaled
// toward the size at which that time equals a small target, which is what a chat line then waits behind terrain.
class SendBudget {
public:
    SendBudget();

    bool allows_more(const TransportStats& stats, TimePoint now);
    size_t window_bytes() const { return window_bytes_; }

private:
    uint32_t track_base_ms(uint32_t round_trip_ms, TimePoint now);
    bool is_losing_heavily(const TransportStats& stats);
    void resize(const TransportStats& stats, TimePoint now);

    size_t window_bytes_;
    bool filled_ = false; // Whether the window has held anything back since it was last resized.
    TimePoint next_resize_{};

    // The lowest round trips of this period and the one before, so that a longer route is learnt in the end.
    uint32_t lowest_ms_;
    uint32_t previous_lowest_ms_;
    TimePoint period_end_{};

    uint32_t sends_ = 0;
    uint32_t resends_ = 0;
};

} // namespace farvox
