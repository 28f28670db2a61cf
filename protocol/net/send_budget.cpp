#include "protocol/net/send_budget.hpp"

#include "common/base/limits.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace farvox {
namespace {

constexpr size_t first_window_bytes = 20 * limits::kib;
constexpr double target_queue_ms = 35;
constexpr double empty_queue_ms = 8; // ENet's average of the round trip is no finer than this.
constexpr double max_growth = 2.0;
constexpr double careful_growth = 1.1;
constexpr double max_shrink = 0.7;
constexpr size_t drain_divisor = 4;
constexpr uint32_t min_resize_interval_ms = 10;
constexpr std::chrono::seconds base_period{30};
constexpr uint32_t no_round_trip = std::numeric_limits<uint32_t>::max();

// The pace is a little above the window's own, and a sender that comes late may catch up a little.
constexpr double pace_gain = 1.3;
constexpr std::chrono::milliseconds pace_credit{12};
constexpr uint32_t min_paced_round_trip_ms = 16;

// Radio links lose a few packets at any rate. Losing more than this means a full queue too short to show as delay.
constexpr double heavy_loss = 0.12;
constexpr uint32_t min_loss_sample = 32;

} // namespace

SendBudget::SendBudget()
    : window_bytes_(first_window_bytes), lowest_ms_(no_round_trip), previous_lowest_ms_(no_round_trip) {}

SendBudget::Verdict SendBudget::judge(const TransportStats& stats, TimePoint now) {
    if (now >= next_resize_) {
        resize(stats, now);
    }
    const bool too_soon = is_ahead_of_pace(stats.round_trip_ms, now);
    const bool window_is_full = stats.unacknowledged_bytes >= window_bytes_;
    held_back_ = held_back_ || too_soon || window_is_full;
    if (window_is_full) {
        return Verdict::wait_for_acknowledgement;
    }
    return too_soon ? Verdict::wait_a_moment : Verdict::send;
}

// A queue that never emptied would come to look like a longer route, so each period starts by draining it.
void SendBudget::start_period(uint32_t round_trip_ms, TimePoint now) {
    if (round_trip_ms > lowest_ms_ && round_trip_ms - lowest_ms_ > empty_queue_ms) {
        window_bytes_ /= drain_divisor;
    }
    previous_lowest_ms_ = std::exchange(lowest_ms_, no_round_trip);
    period_end_ = now + base_period;
    has_overflowed_ = false;
}

bool SendBudget::is_losing_heavily(const TransportStats& stats) {
    if (stats.recent_sends < sends_ || stats.recent_resends < resends_) {
        sends_ = 0;
        resends_ = 0;
    }
    const uint32_t sends = stats.recent_sends - sends_;
    const uint32_t resends = stats.recent_resends - resends_;
    if (sends < min_loss_sample) {
        return false;
    }
    sends_ = stats.recent_sends;
    resends_ = stats.recent_resends;
    return resends > heavy_loss * sends;
}

void SendBudget::resize(const TransportStats& stats, TimePoint now) {
    if (now >= period_end_) {
        start_period(stats.round_trip_ms, now);
    }
    lowest_ms_ = std::min(lowest_ms_, stats.round_trip_ms);
    const double base_ms = std::min(lowest_ms_, previous_lowest_ms_);
    const double round_trip_ms = std::max(stats.round_trip_ms, 1U);

    double factor = round_trip_ms - base_ms < empty_queue_ms ? max_growth : (base_ms + target_queue_ms) / round_trip_ms;
    if (is_losing_heavily(stats)) {
        factor = max_shrink;
        has_overflowed_ = true;
    }

    // The window grows only if it was in the way, and by no more than the link has just delivered.
    const uint64_t acknowledged = spent_bytes_ - std::min<uint64_t>(stats.unacknowledged_bytes, spent_bytes_);
    const uint64_t delivered = acknowledged - std::exchange(acknowledged_bytes_, acknowledged);
    const double proven_growth =
        held_back_ ? 1 + static_cast<double>(delivered) / static_cast<double>(window_bytes_) : 1;
    factor = std::clamp(factor, max_shrink, std::min(proven_growth, has_overflowed_ ? careful_growth : max_growth));

    window_bytes_ = std::clamp(static_cast<size_t>(static_cast<double>(window_bytes_) * factor),
                               limits::min_send_window_bytes, limits::max_send_window_bytes);
    held_back_ = false;
    next_resize_ = now + std::chrono::milliseconds(std::max(stats.round_trip_ms, min_resize_interval_ms));
}

bool SendBudget::is_ahead_of_pace(uint32_t round_trip_ms, TimePoint now) {
    const auto unpaced = static_cast<double>(spent_bytes_ - std::exchange(paced_bytes_, spent_bytes_));
    const double windows = std::min(unpaced / static_cast<double>(window_bytes_), 1.0);
    const double pace_ms = round_trip_ms < min_paced_round_trip_ms ? 0 : round_trip_ms / pace_gain;
    paced_until_ = std::max(paced_until_ + from_seconds(windows * pace_ms / 1000), now - pace_credit);
    return paced_until_ > now;
}

} // namespace farvox
