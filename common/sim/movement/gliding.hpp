// Gliding: the mode of step_body in which a body hangs from a wing, and goes where it looks.
#pragma once

#include "common/sim/movement/movement.hpp"

namespace farvox {

// Of the speed that a collision takes from a glider, this share counts as the speed of a fall.
constexpr double glider_impact_share = 0.75;

// Opens or folds the wing for this step. A body that is not `in_free_air` swims, flies, climbs or stands.
void work_wing(Body& body, const Input& input, bool in_free_air, const BlockSource& world);

// Sets the velocity and the lift for this step. Where `updraft` is 0, speed and height together only ever lose energy.
void glide(Body& body, const Input& input, const Glider& glider, double updraft);

} // namespace farvox
