// The time of the calendar, which history and backups go by, and how it is written.
#pragma once

#include <cstdint>
#include <string>

namespace farvox::server {

using UnixTime = int64_t; // in seconds

constexpr int64_t seconds_per_day = 86'400;

UnixTime unix_time_now();

// "2026-12-25 09:30:00 UTC".
std::string readable_time(UnixTime time);

// "20261225-093000", in UTC. These sort by age.
std::string file_name_time(UnixTime time);

// In its largest whole unit: "45s", "10m", "2h" or "3d".
std::string short_duration(int64_t seconds);

} // namespace farvox::server
