#include "server/upkeep/trusted_time.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// A wrong clock can cost this share of the history at most: a day of the default 30.
constexpr int64_t tolerances_in_a_lifetime = 30;

} // namespace

TrustedTime advance(TrustedTime trusted, const ClockReading& clock, int64_t history_lifetime_s) {
    trusted.date += clock.ran_s;
    trusted.doubted_s += clock.ran_s;
    const bool agrees = std::abs(clock.date - trusted.date) <= history_lifetime_s / tolerances_in_a_lifetime;
    const bool has_proved_itself = clock.is_steady && trusted.doubted_s >= history_lifetime_s;
    return agrees || has_proved_itself ? TrustedTime{.date = clock.date} : trusted;
}

HistoryExpiry expiry_by(const TrustedTime& trusted, UnixTime date, int64_t history_lifetime_s) {
    return {.before = std::min(trusted.date, date) - history_lifetime_s,
            .misdated_after = std::max(trusted.date, date) + history_lifetime_s / tolerances_in_a_lifetime};
}

} // namespace farvox::server
