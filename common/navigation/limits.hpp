// The bounds of path search.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t path_search_cells = 500'000;

} // namespace farvox::limits
