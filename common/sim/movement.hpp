// The one movement function, run by the server and by the client's prediction.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/body.hpp"

namespace farvox {

struct Abilities {
    bool may_fly = true;
};

// Advances `body` by one step. The result is the same to the bit on every machine and at every place in the world.
void step_body(Body& body, const Input& input, Abilities abilities, const BlockSource& world);

} // namespace farvox
