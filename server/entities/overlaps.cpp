#include "server/entities/overlaps.hpp"

#include "common/navigation/footing.hpp"
#include "common/sim/movement/movement.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

using navigation::x_axis;
using navigation::z_axis;

// A fence, a wall, a gate or a door is no thicker than this.
constexpr double thickest_barrier = 0.5;

// Enough for a corner.
constexpr int most_nudges = 4;

template <typename Visit>
void for_each_obstacle(const BlockSource& world, const Bounds& bounds, Visit visit) {
    bounds.for_each_cell_that_may_collide([&](BlockPos cell) {
        for (const Box& box : world.state_at(cell).collision_boxes()) {
            if (const Bounds obstacle = Bounds::of_box(cell, box); obstacle.overlaps(bounds)) {
                visit(obstacle);
            }
        }
    });
}

// The top of the solid boxes that a body overlaps, if it does.
std::optional<double> top_of_obstacles(const BlockSource& world, const Bounds& bounds) {
    std::optional<double> top;
    for_each_obstacle(world, bounds,
                      [&](const Bounds& obstacle) { top = std::max(top.value_or(obstacle.max.y), obstacle.max.y); });
    return top;
}

// The shortest level way out of one box.
glm::dvec3 way_out(const Bounds& body, const Bounds& obstacle) {
    glm::dvec3 shortest(0);
    double least = std::numeric_limits<double>::infinity();
    for (const int axis : {x_axis, z_axis}) {
        for (const double way : {obstacle.max[axis] - body.min[axis], obstacle.min[axis] - body.max[axis]}) {
            if (std::abs(way) < least) {
                least = std::abs(way);
                shortest = glm::dvec3(0);
                shortest[axis] = way;
            }
        }
    }
    return shortest;
}

// The longest of the ways out of each box. A fence is many boxes, and the ways along it are the short ones.
glm::dvec3 next_nudge(const BlockSource& world, const Bounds& body) {
    const auto length = [](const glm::dvec3& way) { return std::abs(way.x + way.z); };
    glm::dvec3 longest(0);
    for_each_obstacle(world, body, [&](const Bounds& obstacle) {
        longest = std::max(longest, way_out(body, obstacle),
                           [&](const glm::dvec3& one, const glm::dvec3& other) { return length(one) < length(other); });
    });
    return longest;
}

} // namespace

bool push_out_of_blocks(Body& body, const BlockSource& world) {
    const std::optional<double> top = top_of_obstacles(world, Bounds::of_body(body));
    if (!top) {
        return false;
    }
    const auto is_free = [&](const glm::dvec3& feet) {
        const Bounds bounds = Bounds::of_body(feet, body.shape);
        return in_world(block_at(feet)) && is_loaded(world, bounds) && !top_of_obstacles(world, bounds);
    };
    const BlockPos cell = block_at(body.position);
    const std::array places{glm::dvec3(body.position.x, *top, body.position.z),
                            feet_in(cell.beside(Face::west)),
                            feet_in(cell.beside(Face::east)),
                            feet_in(cell.beside(Face::north)),
                            feet_in(cell.beside(Face::south)),
                            feet_in(cell.beside(Face::down))};
    const auto free = std::ranges::find_if(places, is_free);
    const glm::dvec3 place = free != places.end() ? *free : places.front();
    body.position = in_world(block_at(place)) ? place : body.position;
    body.velocity = glm::dvec3(0);
    return true;
}

bool ease_out_of_blocks(Body& body, const BlockSource& world) {
    glm::dvec3 nudge = next_nudge(world, Bounds::of_body(body));
    if (nudge == glm::dvec3(0)) {
        return false;
    }
    const bool is_buried = std::abs(nudge.x + nudge.z) > body.shape.half_width + thickest_barrier / 2;
    glm::dvec3 feet = body.position;
    for (int count = 0; count < most_nudges && !is_buried && nudge != glm::dvec3(0); ++count) {
        feet += nudge;
        nudge = next_nudge(world, Bounds::of_body(feet, body.shape));
    }
    if (nudge == glm::dvec3(0)) {
        body.position = feet;
    } else if (top_of_obstacles(world, Bounds::of_body(body.position, {navigation::sole, body.shape.height}))) {
        return push_out_of_blocks(body, world);
    }
    body.velocity = glm::dvec3(0);
    return true;
}

} // namespace farvox::server
