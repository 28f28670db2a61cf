// The filter that most tests of rollbacks use.
#pragma once

#include "server/editing/history_filter.hpp"
#include "tests/sim/simulation.hpp"

namespace farvox {

inline HistoryFilter last_hour_of(Simulation& sim, std::vector<std::string> names) {
    return {std::move(names), {.since = sim.game().settings().wall_clock() - 3600}};
}

} // namespace farvox
