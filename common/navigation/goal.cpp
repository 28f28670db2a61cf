#include "common/navigation/goal.hpp"

#include "common/navigation/ground.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::navigation {
namespace {

constexpr int32_t widest_obstacle = 3; // its radius

} // namespace

glm::dvec3 Goal::way_from(const glm::dvec3& feet) const {
    const glm::dvec3 way = feet_in(cell) - feet;
    return {way.x, height == Height::of_cell ? way.y : 0, way.z};
}

double Goal::distance_from(const glm::dvec3& feet) const {
    const glm::dvec3 way = way_from(feet);
    return glm::length(glm::dvec3(way.x, std::trunc(way.y), way.z));
}

// Cutting off the halves puts a body that is centred on a corner in all four cells around that.
bool Goal::is_met_at(const BlockSource& world, const Agent& agent, const Waypoint& at) const {
    return glm::length(glm::trunc(way_from(at.feet))) <= within &&
           (height == Height::of_cell || is_at_ground_level(world, agent, at)) && (!accepts || accepts(world, at));
}

bool Goal::is_loaded(const BlockSource& world) const {
    return height == Height::of_cell ? world.block(cell).has_value() : is_column_loaded(world, cell.x, cell.z);
}

Goal Goal::fitted_to_ground(const BlockSource& world, const Agent& agent) const {
    if (height == Height::of_cell) {
        return *this;
    }
    Goal fitted = *this;
    double nearest = widest_obstacle;
    const auto try_column = [&](BlockPos offset) {
        const double distance = glm::length(corner_of(offset));
        if (distance > nearest) {
            return;
        }
        if (const std::optional<Waypoint> ground = find_ground(world, agent, cell.x + offset.x, cell.z + offset.z)) {
            nearest = distance;
            fitted.cell.y = block_at(ground->feet).y;
            fitted.within = std::max(within, distance);
        }
    };
    try_column({}); // If that serves, no other is near enough to be looked at.
    const glm::dvec3 corner{widest_obstacle, 0, widest_obstacle};
    Bounds{-corner, corner + 1.0}.for_each_cell(try_column);
    return fitted;
}

} // namespace farvox::navigation
