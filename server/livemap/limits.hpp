// The bounds on what visitors of the web map can make the server do.
#pragma once

#include "common/base/limits.hpp"

#include <chrono>

namespace farvox::limits {

constexpr size_t web_connections = 256;
constexpr auto web_patience = std::chrono::seconds(10); // for a request to arrive

// Tiles that wait to be painted.
constexpr size_t web_tiles_waiting = 512;
constexpr size_t web_tiles_waiting_per_address = 64;

// There is a painter for every two workers, and each has this much of a CPU.
constexpr int web_painters = 4;
constexpr double web_painter_cpu_share = 0.5;
constexpr auto web_painter_cpu_burst = std::chrono::seconds(4); // about a screen of new tiles

constexpr size_t web_tile_cache_bytes = 64 * mib;
constexpr int64_t web_tiles_watched = 1024;   // by one page
constexpr size_t web_changes_queued = 16'384; // past which every tile is checked against its stamps
constexpr size_t web_file_bytes = 2 * mib;

} // namespace farvox::limits
