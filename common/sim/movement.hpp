// The one movement function, run by the server and by the client's prediction.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/body.hpp"

namespace farvox {

struct Abilities {
    bool may_fly = true;
};

// A longer fall costs a point of health for each further block, unless it ends in a liquid.
constexpr double safe_fall_blocks = 4;

// How far a body has fallen from rest to reach this speed.
double fall_blocks(double speed);

// Advances `body` by one step. The result is the same to the bit on every machine and at every place in the world.
void step_body(Body& body, const Input& input, Abilities abilities, const BlockSource& world);

} // namespace farvox
