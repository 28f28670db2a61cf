// Gets a body out of the blocks that it overlaps.
#pragma once

#include "common/sim/collision.hpp"

namespace farvox::server {

// A body that was built over goes on top of the block, or else to a free cell beside it, or else works its way up a
// block each tick. Tells whether it was inside one.
bool push_out_of_blocks(Body& body, const BlockSource& world);

// The same for a creature, which must not get out of its pen that way. One that has grown into a fence, or has had a
// gate shut on it, goes to the side that its middle is on. With no room there, it stays wedged.
bool ease_out_of_blocks(Body& body, const BlockSource& world);

} // namespace farvox::server
