#include "protocol/net/send_budget.hpp"

#include "common/base/limits.hpp"

#include <algorithm>
#include <limits>

namespace farvox {
namespace {

constexpr size_t first_window_bytes = size_t{24} * 1024;
constexpr double target_queue_ms = 35;
constexpr double empty_queue_ms = 8; // ENet's average of the round trip is no finer than this.
constexpr double max_growth = 2.0;
constexpr double max_shrink = 0.7;
constexpr uint32_t min_resize_interval_ms = 10;
constexpr std::chrono::seconds base_period{30};
constexpr uint32_t no_round_trip = std::numeric_limits<uint32_t>::max();

// Radio links lose a few packets at any rate. Losing more than this means a full queue too short to show as delay.
constexpr double heavy_loss = 0.12;
constexpr uint32_t min_loss_sample = 32;

} // namespace

SendBudget::SendBudget()
    : window_bytes_(first_window_bytes), lowest_ms_(no_round_trip), previous_lowest_ms_(no_round_trip) {}

bool SendBudget::allows_more(const TransportStats& stats, TimePoint now) {
    if (now >= next_resize_) {
        resize(stats, now);
    }
    const bool room = stats.unacknowledged_bytes < window_bytes_;
    filled_ = filled_ || !room;
    return room;
}

uint32_t SendBudget::track_base_ms(uint32_t round_trip_ms, TimePoint now) {
    if (now >= period_end_) {
        previous_lowest_ms_ = lowest_ms_;
        lowest_ms_ = no_round_trip;
        period_end_ = now + base_period;
    }
    lowest_ms_ = std::min(lowest_ms_, round_trip_ms);
    return std::min(lowest_ms_, previous_lowest_ms_);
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
    const double round_trip_ms = std::max(stats.round_trip_ms, 1U);
    const double base_ms = track_base_ms(stats.round_trip_ms, now);

    double factor = round_trip_ms - base_ms < empty_queue_ms ? max_growth : (base_ms + target_queue_ms) / round_trip_ms;
    if (is_losing_heavily(stats)) {
        factor = max_shrink;
    }

    // A window that was not filled has proved nothing about a larger one.
    factor = std::clamp(factor, max_shrink, filled_ ? max_growth : 1.0);
    window_bytes_ = std::clamp(static_cast<size_t>(static_cast<double>(window_bytes_) * factor),
                               limits::min_send_window_bytes, limits::max_send_window_bytes);
    filled_ = false;
    next_resize_ = now + std::chrono::milliseconds(std::max(stats.round_trip_ms, min_resize_interval_ms));
}

} // namespace farvox
