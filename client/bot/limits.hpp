// The bounds of the bot library.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr int fruitless_plans = 8;         // in a row, none of which brought the bot nearer or further on
constexpr size_t detour_cells = 4000;      // walked in a row without getting nearer than before
constexpr int32_t exploring_blocks = 384;  // around a goal that is in view, where a way to it is looked for
constexpr int32_t remembered_blocks = 768; // around a bot on a journey, of the terrain that it has seen
constexpr int32_t errand_blocks = 32;      // around a hidden block, on the way to a place that shows it
constexpr int refused_edits = 8;           // on one journey that digs or builds
constexpr size_t digging_search_cells = 60'000;
constexpr double widest_isolated_goal = 32; // its radius, for a proof that no way leads there
constexpr int64_t box_cells = 1 << 26;
constexpr size_t found_cells = 1 << 20;
constexpr size_t edits_in_flight = 256;

} // namespace farvox::limits
