// The cellular automaton of liquids. A cell works out its own next state from its neighbours, so no direction is first.
#pragma once

#include "server/nature/surroundings.hpp"

namespace farvox::server {

struct Flow {
    const Liquid* liquid = nullptr; // whose pace it keeps
    StateId state = air;
};

// Nothing if the cell stays as it is.
std::optional<Flow> next_flow(Surroundings& world, BlockPos pos);

} // namespace farvox::server
