// Reads durations and times of day, in the ways that people write them.
#pragma once

#include "common/base/result.hpp"
#include "server/admin/parsing/words.hpp"
#include <vector>

namespace farvox::server {

// "45s", "10min", "1h30m", "1h 30m", "1.5h", "2 days" or "a week", in seconds.
Result<int64_t> read_duration(Words& words);
Result<int64_t> parse_duration(std::string_view text);

// Whether `word` spells out a unit of time, as "hours" does.
bool is_time_unit(std::string_view word);

// "18:30", "6:30 pm", "6pm" or one of time_names(), as a fraction of the day.
Result<double> parse_time_of_day(std::string_view text);
std::string format_time_of_day(double fraction);
std::vector<std::string> time_names();

} // namespace farvox::server
