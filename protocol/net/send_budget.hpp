// Decides when bulk may be sent, so that the link is full but its queues stay short.
#pragma once

#include "common/base/clock.hpp"
#include "protocol/net/transport.hpp"

namespace farvox {

// The round trip above the lowest one lately seen is time spent in queues. Once per round trip the window is scaled
// toward the size at which that time equals a small target, which is what a chat line then waits behind terrain.
// The window is spread over the round trip, since a burst would overflow a short queue.
class SendBudget {
public:
    enum class Verdict : uint8_t {
        send,
        wait_for_acknowledgement,
        wait_a_moment,
    };

    SendBudget();

    void spend(size_t bytes) { spent_bytes_ += bytes; } // Of reliable packets.
    Verdict judge(const TransportStats& stats, TimePoint now);
    size_t window_bytes() const { return window_bytes_; }

private:
    void start_period(uint32_t round_trip_ms, TimePoint now);
    bool is_losing_heavily(const TransportStats& stats);
    void resize(const TransportStats& stats, TimePoint now);
    bool is_ahead_of_pace(uint32_t round_trip_ms, TimePoint now);

    size_t window_bytes_;
    bool held_back_ = false; // Whether anything has had to wait since the window was last resized.
    TimePoint next_resize_{};
    uint64_t spent_bytes_ = 0;
    uint64_t acknowledged_bytes_ = 0; // As of the last resize.

    // When the bytes counted so far will have left at the intended pace.
    uint64_t paced_bytes_ = 0;
    TimePoint paced_until_{};

    // The lowest round trips of this period and the one before, so that a longer route is learnt in the end.
    uint32_t lowest_ms_;
    uint32_t previous_lowest_ms_;
    TimePoint period_end_{};

    bool has_overflowed_ = false; // Whether this period has seen heavy loss.
    uint32_t sends_ = 0;
    uint32_t resends_ = 0;
};

} // namespace farvox
