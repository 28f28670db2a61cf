// What a creature makes of those around it: whom it stands in, and where its flock is going.
#pragma once

#include "server/entities/entities.hpp"

namespace farvox::server {

// The velocity that takes it out of the living creatures that it overlaps. None if there are none.
glm::dvec3 shove_from_neighbours(const Entities& entities, const Entity& self);

// The way in which those of its kind nearby draw it: along with them and toward them, but not too close.
glm::dvec3 pull_of_flock(const Entities& entities, const Entity& self);

} // namespace farvox::server
