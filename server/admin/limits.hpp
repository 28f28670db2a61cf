// The bounds on what commands take and print.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t page_lines = 12; // of a list in a person's chat
constexpr size_t command_aliases = 8;
constexpr int64_t duration_days = 999'999;

} // namespace farvox::limits
