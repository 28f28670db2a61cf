#include "common/sim/collision.hpp"

#include <algorithm>

namespace farvox {
namespace {

double clip(const Bounds& moving, const Bounds& obstacle, int axis, double distance) {
    if (!moving.overlaps_along((axis + 1) % 3, obstacle) || !moving.overlaps_along((axis + 2) % 3, obstacle)) {
        return distance;
    }
    if (distance > 0 && moving.max[axis] <= obstacle.min[axis]) {
        return std::min(distance, obstacle.min[axis] - moving.max[axis]);
    }
    if (distance < 0 && moving.min[axis] >= obstacle.max[axis]) {
        return std::max(distance, obstacle.max[axis] - moving.min[axis]);
    }
    return distance;
}

} // namespace

Bounds Bounds::of_body(const glm::dvec3& feet, const BodyShape& shape) {
    return {feet - glm::dvec3(shape.half_width, 0, shape.half_width),
            feet + glm::dvec3(shape.half_width, shape.height, shape.half_width)};
}

Bounds Bounds::of_box(BlockPos cell, const Box& box) {
    const auto point = [&](const std::array<uint8_t, 3>& units) {
        return corner_of(cell) + glm::dvec3(units[0], units[1], units[2]) / double{box_units};
    };
    return {point(box.min), point(box.max)};
}

bool is_loaded(const BlockSource& world, const Bounds& bounds) {
    bool loaded = true;
    bounds.for_each_cell([&](BlockPos cell) { loaded = loaded && (!in_world(cell) || world.block(cell).has_value()); });
    return loaded;
}

double sweep(const BlockSource& world, const Bounds& bounds, int axis, double distance) {
    if (distance == 0) {
        return 0;
    }

    Bounds ahead = bounds;
    ahead.min[axis] = distance > 0 ? bounds.max[axis] : bounds.min[axis] + distance;
    ahead.max[axis] = distance > 0 ? bounds.max[axis] + distance : bounds.min[axis];
    ahead.for_each_cell_that_may_collide([&](BlockPos cell) {
        const std::optional<StateId> id = world.block(cell);
        if (!id) {
            distance = clip(bounds, Bounds::of_box(cell), axis, distance);
        } else {
            for (const Box& box : world.registry()[*id].collision_boxes()) {
                distance = clip(bounds, Bounds::of_box(cell, box), axis, distance);
            }
        }
    });
    for (const Cuboid& barrier : world.barriers()) {
        distance = clip(bounds, {corner_of(barrier.low), corner_of(barrier.high) + 1.0}, axis, distance);
    }
    return distance;
}

} // namespace farvox
