// Rowing: the mode of step_body in which a body has a bow, and moves along its keel.
#pragma once

#include "common/sim/movement/movement.hpp"

namespace farvox {

// Sets the heading and the velocity over the ground for this step. While a key is down, the bow comes round to the
// input's course. A boat that is not afloat is dragged, at `walk_speed`.
void row(Body& body, const Input& input, const Hull& hull, double walk_speed, bool is_afloat);

} // namespace farvox
