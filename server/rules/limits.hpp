// The bounds of fighting.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr size_t pending_hits = 32;        // for each player; past it an attack lands at once
constexpr double longest_hit_wait_s = 0.3; // however far a player's picture lags
constexpr double shot_flight_s = 10;
constexpr double shot_stuck_s = 30;

} // namespace farvox::limits
