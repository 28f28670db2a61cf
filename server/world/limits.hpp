// The bounds on what the live world loads at once.
#pragma once

#include <cstddef>

namespace farvox::limits {

// Written signs and filled chests that are read, and sent, with their column. A column with more is crowded.
constexpr size_t data_with_column = 128;

// How far `locate` and mods look for a place.
constexpr int32_t place_search_blocks = 32'768;

} // namespace farvox::limits
