// The bounds on what a translation reports.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr size_t foreign_name_bytes = 160; // of a name that is reported, or guessed from
constexpr size_t report_rows = 10'000;     // in each list; the rest are counted together

} // namespace farvox::limits
