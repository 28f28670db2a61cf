// Reads the numbers, places and times that admins type in commands and settings.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"

#include <span>
#include <vector>

namespace farvox::server {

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

// "45s", "10m", "2h" or "7d", in seconds.
Result<int64_t> parse_duration(std::string_view text);

// The index of `text` among the choices.
Result<size_t> parse_choice(std::string_view text, const std::vector<std::string_view>& choices);

// "true" or "false"; also "on", "off", "yes", "no", "1" and "0".
Result<bool> parse_flag(std::string_view text);

} // namespace farvox::server
