// Proves that a place on the ground, such as the top of a crag, cannot be got to from any side.
#pragma once

#include "common/navigation/goal.hpp"

#include <functional>

namespace farvox::navigation {

// Whether all is loaded that is_cut_off() looks at.
bool are_environs_loaded(const BlockSource& world, const Goal& goal);

// Every way from afar crosses a ring around the goal. So if no move leads to it from `start`, or from any place in that
// ring, there is no point in looking further out. `pause` is called every few milliseconds.
bool is_cut_off(const BlockSource& world, const Agent& agent, const Waypoint& start, const Goal& goal,
                const std::function<void()>& pause);

} // namespace farvox::navigation
