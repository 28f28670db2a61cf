// The budgets that keep any number of entities from holding up the tick. What is over one takes its turn later.
#pragma once

#include "common/entity/limits.hpp"

namespace farvox::limits {

constexpr size_t entity_moves_per_tick = 8192;
constexpr size_t entity_wakes_per_tick = 1024;
constexpr size_t entity_loads_per_tick = 1024;
constexpr size_t entity_unloads_per_second = 16384;
constexpr size_t entity_looks_per_tick = 131072; // at what is near each client, for all clients together

} // namespace farvox::limits
