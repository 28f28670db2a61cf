// A particle as a square that faces the camera.
#pragma once

#include "client/render/objects/shapes.hpp"

namespace farvox::client {

void add_particle(const ShapeContext& context, const DrawnParticle& particle);

} // namespace farvox::client
