// The bounds on what is on its way to one player.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

// A client with more than this on its way gets a changed column again later, rather than each change now.
constexpr size_t congested_bytes = 256 * kib;

// A larger piece goes out a part at a time, as the send budget allows.
constexpr size_t piece_at_once_bytes = 128 * kib;

// Of crowded columns: the signs that one client holds, which are the nearest, and how far away they may be.
constexpr size_t streamed_signs = 16384;
constexpr int32_t streamed_sign_blocks = 64;

// A spyglass: how often its focus may move, and how fast the columns go out that it alone wants.
constexpr double focus_moves_per_second = 2;
constexpr double focus_columns_per_second = 300;

// Of the map that markers reveal.
constexpr double map_tiles_per_second = 24;      // for each player
constexpr double all_map_tiles_per_second = 240; // for all together

} // namespace farvox::limits
