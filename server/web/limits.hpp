// The bounds on what callers over HTTP can make the server do.
#pragma once

#include "common/base/limits.hpp"

#include <chrono>

namespace farvox::limits {

constexpr size_t metrics_connections = 8;

constexpr size_t http_head_bytes = 8 * kib;
constexpr size_t http_line_bytes = 512;

constexpr auto http_longest_wait = std::chrono::seconds(20); // for an answer to be made, and again for it to be taken

// Of one CPU, for reading requests and sending answers.
constexpr double http_cpu_share = 0.1;
constexpr auto http_cpu_burst = std::chrono::milliseconds(500);

} // namespace farvox::limits
