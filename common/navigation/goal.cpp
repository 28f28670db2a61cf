#include "common/navigation/goal.hpp"

#include "common/navigation/ground.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::navigation {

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
    const std::optional<Waypoint> ground = find_ground_near(world, agent, cell.x, cell.z);
    if (ground) {
        fitted.cell.y = block_at(ground->feet).y;
    }
    const glm::dvec3 aside = ground ? ground->feet - agent.centred(feet_in(cell)) : glm::dvec3(0);
    fitted.within = std::max(within, glm::length(glm::dvec3(aside.x, 0, aside.z)));
    return fitted;
}

} // namespace farvox::navigation
