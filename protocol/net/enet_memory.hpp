// Starts ENet with an allocator that reuses the blocks of its packets, commands and acknowledgements.
#pragma once

namespace farvox {

// Any thread may call it, any number of times. False if ENet cannot start.
bool start_enet();

} // namespace farvox
