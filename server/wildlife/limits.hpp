// The bounds on the creatures that appear by themselves.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

// In memory. Past these no more appear.
constexpr size_t wild_creatures = 3072; // of herds
constexpr size_t residents = 2048;      // of places
constexpr size_t hostile_creatures = 1024;
constexpr size_t hostiles_near_player = 7; // within 64 blocks
constexpr size_t hostiles_near_player_on_hard = 12;

constexpr size_t herd_columns_per_tick = 8;
constexpr int resident_chunks_per_tick = 4; // that are generated for them under the ground
constexpr size_t hostile_attempts_per_tick = 4;

} // namespace farvox::limits
