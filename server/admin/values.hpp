// Reads the numbers, places and times that admins type in commands and settings.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"

#include <span>

namespace farvox {

Result<int64_t> parse_integer(std::string_view text, int64_t min, int64_t max);

// Three coordinates of a block inside the world.
Result<BlockPos> parse_block_pos(std::span<const std::string_view> coordinates);

// The same as "X,Y,Z".
Result<BlockPos> parse_block_pos(std::string_view text);

// "HH:MM", "morning", "noon", "evening" or "midnight", as a fraction of the day.
Result<double> parse_time_of_day(std::string_view text);
std::string format_time_of_day(double fraction);

// A whole number stands for itself, and any other text for its hash.
Result<uint64_t> parse_seed(std::string_view text);

// `text` in quotes, as JSON has it.
std::string json_string(std::string_view text);

} // namespace farvox
