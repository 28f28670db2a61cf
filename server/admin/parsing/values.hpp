// Reads the numbers and choices that admins type in commands and settings.
#pragma once

#include "common/base/result.hpp"

#include <vector>

namespace farvox::server {

Result<int64_t> parse_integer(std::string_view text, int64_t min, int64_t max);

// Digits with an optional sign and decimal point, and nothing else.
std::optional<double> parse_decimal(std::string_view text);

// A whole number stands for itself, and any other text for its hash.
Result<uint64_t> parse_seed(std::string_view text);

// The index of `text`, in any letter case, among the choices.
Result<size_t> parse_choice(std::string_view text, const std::vector<std::string_view>& choices);

// "true" or "false"; also "on", "off", "yes", "no", "1" and "0".
Result<bool> parse_flag(std::string_view text);

// "; did you mean X?" for the choice that `word` most likely misspells, or else `otherwise`.
std::string suggest(std::string_view word, const std::vector<std::string_view>& choices,
                    std::string_view otherwise = "");

} // namespace farvox::server
