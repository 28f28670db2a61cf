// Decides which history has expired, without taking the machine's clock at its word.
#pragma once

#include "server/store/history/history_expiry.hpp"

namespace farvox::server {

// A clock that jumps, one that is wrong at the start and a long stop all look alike: the date has moved by more than
// the time that the server ran. So the world keeps a date of its own, which advances with the running time, and takes
// the clock's only while the two nearly agree. After a whole lifetime of the history in disagreement, all that was
// written before it has expired by either date, and a clock that runs steadily is believed again.

struct ClockReading {
    UnixTime date = 0;
    int64_t ran_s = 0;      // since the last reading, by the steady clock
    bool is_steady = false; // whether the date has kept pace with that for a good while
};

TrustedTime advance(TrustedTime trusted, const ClockReading& clock, int64_t history_lifetime_s);

// What has expired by both dates.
HistoryExpiry expiry_by(const TrustedTime& trusted, UnixTime date, int64_t history_lifetime_s);

} // namespace farvox::server
