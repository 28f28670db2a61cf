// Players' figures, and the first-person view of one's own hand.
#pragma once

#include "client/render/objects/shapes.hpp"

namespace farvox::client {

void add_figure(const ShapeContext& context, const Figure& figure);
void add_hand(const ShapeContext& context, const HeldBlock& held);

} // namespace farvox::client
