// The bounds of the bot library.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t path_search_cells = 250'000;
constexpr int fruitless_plans = 8; // in a row, none of which brought the bot nearer
constexpr int64_t box_cells = 1 << 26;
constexpr size_t found_cells = 1 << 20;
constexpr size_t edits_in_flight = 256;

} // namespace farvox::limits
