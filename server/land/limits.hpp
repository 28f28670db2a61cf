// The bounds of claims and of what players are told of borders.
#pragma once

#include <cstddef>
#include <cstdint>

namespace farvox::limits {

constexpr size_t claims = 1'000'000;
constexpr size_t landowners = 200'000;
constexpr int32_t claim_quota = 1024;
constexpr size_t claim_guests = 64;            // of one owner
constexpr int32_t unclaimed_spawn_blocks = 24; // on each side of it
constexpr int32_t min_border_blocks = 16;

// The history of a column is read to its end, or for this many changes of a block.
constexpr int64_t claim_history_changes = 4'000'000;

constexpr int32_t told_border_columns = 12; // on each side of a player
constexpr size_t border_selections_per_tick = 8;

} // namespace farvox::limits
