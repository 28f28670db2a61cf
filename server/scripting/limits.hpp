// The bounds on what a mod's code may cost. A step is one instruction of Lua, or about 8 ns of the engine's work.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr int64_t mod_steps_per_call = 3'000'000;
constexpr int64_t mod_steps_per_load = 60'000'000;
constexpr int64_t mod_steps_per_tick = 1'500'000;
constexpr int64_t mod_saved_steps = 4'500'000;
constexpr int64_t mod_owed_steps = 9'000'000;
constexpr int64_t mod_cells_per_call = 2'000'000; // written by the box, or what takes as long
constexpr int64_t mod_steps_per_cell = 3;         // of the credit
constexpr int64_t mod_call_cpu_ms = 250;
constexpr int mod_overruns_per_minute = 3;

constexpr size_t mod_memory_bytes = 64 * mib;
constexpr size_t mod_string_bytes = 1 * mib;
constexpr size_t mod_code_bytes = 8 * mib;

constexpr int mod_call_depth = 8;
constexpr int mod_table_depth = 32;
constexpr size_t mod_pattern_bytes = 256;
constexpr size_t mod_pattern_captures = 32;

constexpr size_t mod_listeners = 1000;
constexpr size_t mod_timers = 10'000;
constexpr size_t mod_commands = 100;
constexpr size_t ignored_keys = 256; // of one player
constexpr size_t mod_exports = 1000;
constexpr size_t mod_areas = 1000;
constexpr int64_t mod_test_seconds = 7200;
constexpr int mod_log_lines_per_second = 10;
constexpr int mod_log_burst = 200;
constexpr size_t mod_log_line_bytes = 1000;

} // namespace farvox::limits
