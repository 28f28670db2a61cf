// A creature's look as world.db holds it, such as "scale=0.5 coat=soot show=fleece,bell".
#pragma once

#include "common/entity/pose.hpp"

namespace farvox::server {

// Empty for the usual look.
std::string look_text(const EntityLook& look);

// Passes over what it cannot read, so that the creature still loads.
EntityLook look_of_text(std::string_view text);

} // namespace farvox::server
