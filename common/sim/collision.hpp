// Boxes in the world, and how far one can move before it meets a solid block.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/body.hpp"

namespace farvox {

struct Bounds {
    glm::dvec3 min{0};
    glm::dvec3 max{0};

    static Bounds of_body(const glm::dvec3& feet, const BodyShape& shape = player_shape);
    static Bounds of_body(const Body& body) { return of_body(body.position, body.shape); }
    static Bounds of_box(BlockPos cell, const Box& box = {});

    Bounds moved(const glm::dvec3& by) const { return {min + by, max + by}; }

    // Boxes that only touch do not overlap.
    bool overlaps_along(int axis, const Bounds& other) const {
        return min[axis] < other.max[axis] && other.min[axis] < max[axis];
    }

    bool overlaps(const Bounds& other) const {
        return overlaps_along(0, other) && overlaps_along(1, other) && overlaps_along(2, other);
    }

    template <typename Visit>
    void for_each_cell(Visit&& visit) const {
        const BlockPos first = block_at(min);
        for (int32_t y = first.y; y < max.y; ++y) {
            for (int32_t z = first.z; z < max.z; ++z) {
                for (int32_t x = first.x; x < max.x; ++x) {
                    visit(BlockPos{x, y, z});
                }
            }
        }
    }

    // With the layer of cells below, if a box as tall as a fence could reach from there into this one.
    template <typename Visit>
    void for_each_cell_that_may_collide(Visit&& visit) const {
        constexpr double overhang = static_cast<double>(tallest_box - box_units) / box_units;
        Bounds{{min.x, min.y - overhang, min.z}, max}.for_each_cell(visit);
    }
};

// Whether every cell that `bounds` touches is loaded, or outside the world.
bool is_loaded(const BlockSource& world, const Bounds& bounds);

// The part of `distance` that `bounds` can move along `axis`. What is not loaded is solid. What `bounds` already
// overlaps does not stop it, so that someone who was built over can walk out.
double sweep(const BlockSource& world, const Bounds& bounds, int axis, double distance);

} // namespace farvox
