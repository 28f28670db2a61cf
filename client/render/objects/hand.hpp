// The first-person view of one's own hand.
#pragma once

#include "client/render/objects/shapes.hpp"

namespace farvox::client {

// An empty hand shows the part "right_arm" of the player's model.
void add_hand(const ShapeContext& context, const FirstPersonHand& hand, const EntityKinds& kinds);

} // namespace farvox::client
