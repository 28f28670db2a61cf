// The bounds on what the world does by itself.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr size_t pending_updates = 500'000; // past this, some cells of the player with the most stay as they are
constexpr int nature_work_per_tick = 2000;  // in updates of one cell
constexpr size_t crown_cells = 2048;        // leaves that are searched for one log; a leaf with more around it stays

} // namespace farvox::limits
