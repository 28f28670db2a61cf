// Where a traveller is about to be, which is loaded and sent ahead of the rest.
#pragma once

#include "common/sim/body.hpp"
#include "server/world/world.hpp"

namespace farvox::server {

// From the body to where it will be in a few seconds, along X and Z. Zero unless it glides or rides.
glm::dvec2 lead_of(const Body& body);

// Has workers load what the body's steps will read on that way: the blocks, and for a glider the ground that gives
// lift.
void request_way_ahead(World& world, const Body& body, TimePoint now);

} // namespace farvox::server
