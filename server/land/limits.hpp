// The bounds of claims and of what players are told of borders.
#pragma once

#include <cstddef>
#include <cstdint>

namespace farvox::limits {

constexpr size_t claims = 1'000'000;
constexpr size_t landowners = 200'000;
constexpr int32_t claim_quota = 1024;
constexpr size_t claim_guests = 64; // of one owner
constexpr int32_t min_border_blocks = 16;

// What stays unclaimed on each side of the spawn, and of a guarded place.
constexpr int32_t unclaimed_spawn_blocks = 24;
constexpr int32_t unclaimed_place_blocks = 8;

// Fewer blocks than this are litter, and give whoever left them no right of the first comer.
constexpr int64_t least_build_blocks = 8;

constexpr size_t undoable_revocations = 64;

// How far back the history is read: for a column on a worker, and for a chest on the tick's thread.
constexpr int64_t claim_history_changes = 4'000'000;
constexpr int64_t lock_history_changes = 65'536;
constexpr int64_t changes_per_history_row = 32; // what reading one costs beside its changes

constexpr int32_t told_border_columns = 12; // on each side of a player
constexpr size_t border_selections_per_tick = 8;
constexpr size_t expiry_checks_per_tick = 64;

} // namespace farvox::limits
