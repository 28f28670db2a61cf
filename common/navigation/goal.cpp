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

Goal Goal::with_room_to_stand(const BlockSource& world, const Agent& agent) const {
    if (height == Height::of_cell || within >= widest_obstacle || find_ground(world, agent, cell.x, cell.z)) {
        return *this;
    }
    std::optional<double> nearest;
    for (int32_t z = -widest_obstacle; z <= widest_obstacle; ++z) {
        for (int32_t x = -widest_obstacle; x <= widest_obstacle; ++x) {
            const double distance = glm::length(glm::dvec3(x, 0, z));
            if (distance <= nearest.value_or(widest_obstacle) && find_ground(world, agent, cell.x + x, cell.z + z)) {
                nearest = distance;
            }
        }
    }
    Goal grown = *this;
    grown.within = std::max(within, nearest.value_or(0));
    return grown;
}

} // namespace farvox::navigation
