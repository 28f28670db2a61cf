// Where a path should end.
#pragma once

#include "common/navigation/footing.hpp"

#include <functional>

namespace farvox::navigation {

struct Goal {
    enum class Height : uint8_t {
        of_cell,
        of_ground, // wherever the ground or the water's surface is, or in flight anywhere above it
    };

    BlockPos cell;
    double within = 0; // blocks
    Height height = Height::of_cell;

    // If set, it picks among the places that are near enough, such as those from which the cell can be seen.
    std::function<bool(const BlockSource&, const Waypoint&)> accepts{};

    static Goal on_ground(int32_t x, int32_t z, double within = 0) {
        return {{x, limits::world_bottom, z}, within, Height::of_ground};
    }

    // From `feet` to the goal. It is level if the goal has no height of its own.
    glm::dvec3 way_from(const glm::dvec3& feet) const;

    // Less than a block of height does not count, so a slab's cell and the one above it both name its top.
    double distance_from(const glm::dvec3& feet) const;

    bool is_met_at(const BlockSource& world, const Agent& agent, const Waypoint& at) const;
    bool is_loaded(const BlockSource& world) const;

    // For a goal on the ground, once it is loaded. Its cell gets the ground's height, which guides a search. Where
    // nobody can stand, as in a tree's trunk, it grows by up to three blocks to take in the nearest place where they
    // can.
    Goal fitted_to_ground(const BlockSource& world, const Agent& agent) const;
};

} // namespace farvox::navigation
