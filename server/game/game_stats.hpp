// How loaded a running game is.
#pragma once

#include <string>

namespace farvox::server {

struct GameStats {
    size_t players = 0;
    double tick_ms_p50 = 0; // of the last 30 s, with the work between ticks
    double tick_ms_p99 = 0;
    size_t resident_columns = 0;
    size_t cached_piece_bytes = 0;
    size_t jobs = 0;
    double save_delay_ms = 0;
    std::string save_error; // empty while saving works
};

} // namespace farvox::server
