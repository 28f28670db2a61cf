// The events that nature raises.
#pragma once

#include "server/world/world_listener.hpp"

namespace farvox::server {

// Asked: a block is about to fall or grow into a cell. If that is refused, it waits and tries again.
struct BuryEvent {
    BlockPos pos;
};

// Asked: a leaf is about to wither that stands where the terrain had it. If that is refused, it stays.
struct WitherEvent {
    BlockPos pos;
};

// Told, while the block still stands: a plant or a torch has lost its support, or is washed away, or leaves
// wither.
struct LoosenEvent {
    BlockPos pos;
    const BlockState& block;
    const Cause& cause;
};

} // namespace farvox::server
