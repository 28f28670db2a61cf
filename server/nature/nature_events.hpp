// The events that nature raises.
#pragma once

#include "server/world/world_listener.hpp"

namespace farvox::server {

// Asked: a block is about to fall or grow into a cell. If that is refused, it waits and tries again.
struct BuryEvent {
    BlockPos pos;
};

// Told, while the block still stands: a plant or a torch has lost its support, or is washed away.
struct LoosenEvent {
    BlockPos pos;
    const BlockState& block;
    const Cause& cause;
};

} // namespace farvox::server
