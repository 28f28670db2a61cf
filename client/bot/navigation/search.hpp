// Finds a route with A*, over the moves that a body can make.
#pragma once

#include "client/bot/navigation/moves.hpp"

#include <functional>

namespace farvox::bot {

struct Goal {
    BlockPos cell;
    double within = 0; // blocks

    // Less than a block of height does not count, so a slab's cell and the one above it both name its top.
    double distance_from(const glm::dvec3& feet) const;
    bool is_met_at(const glm::dvec3& feet) const { return distance_from(feet) <= within; }
};

struct Route {
    enum class End : uint8_t {
        goal,
        frontier,  // of what is loaded, on the way to a goal that is not
        dead_end,  // everything in reach was tried
        exhausted, // limits::path_search_cells were tried
    };

    // From the start. Where no route was found, they lead to the place that came nearest.
    std::vector<Waypoint> waypoints;
    End end = End::goal;
};

// `pause` is called every few milliseconds, and may end the search by throwing.
Route find_route(const BlockSource& world, const Waypoint& start, const Goal& goal, const std::function<void()>& pause);

} // namespace farvox::bot
