// Which rule of nature is about to change a cell, and which cells a change may stir.
#pragma once

#include "server/nature/stirred.hpp"
#include "server/nature/surroundings.hpp"

namespace farvox::server {

// Saved with each pending update: add to the end only.
enum class Rule : uint8_t { flow, fall, drop, spread, grow };

struct Change {
    Rule rule = Rule::flow;
    StateId state = air; // of the cell afterwards; a sapling's is up to its tree
    TickRange wait;
};

// Support is looked at only with `shaken`, so that a torch may be placed anywhere and drops only when its hold goes.
std::optional<Change> next_change(Surroundings& world, BlockPos pos, bool shaken);

// Adds every cell whose next_change may differ now that the cell at `pos` has changed.
void find_stirred(Surroundings& world, BlockPos pos, Stirred& stirred);

} // namespace farvox::server
