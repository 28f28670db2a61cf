// The bounds of path search.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t path_search_cells = 500'000;
constexpr size_t pursuit_cells = 20'000; // for one route to a leader
constexpr size_t pursuit_cells_a_step = 100;

} // namespace farvox::limits
