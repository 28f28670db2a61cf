#include "common/sim/raycast.hpp"

#include <algorithm>
#include <limits>

namespace farvox {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// Where a ray enters and leaves a box. It misses if it leaves before it enters.
struct Passage {
    double enter = -never;
    double leave = never;
    Face entered_by = Face::up;
    Face left_by = Face::up;
};

Passage pass_through(const Bounds& box, const glm::dvec3& origin, const glm::dvec3& direction) {
    Passage passage;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            const bool beside = origin[axis] < box.min[axis] || origin[axis] >= box.max[axis];
            passage.enter = beside ? never : passage.enter;
            continue;
        }
        const Face ahead = all_faces[2 * axis + (direction[axis] > 0 ? 1 : 0)];
        const double to_min = (box.min[axis] - origin[axis]) / direction[axis];
        const double to_max = (box.max[axis] - origin[axis]) / direction[axis];
        if (std::min(to_min, to_max) > passage.enter) {
            passage.enter = std::min(to_min, to_max);
            passage.entered_by = opposite(ahead);
        }
        if (std::max(to_min, to_max) < passage.leave) {
            passage.leave = std::max(to_min, to_max);
            passage.left_by = ahead;
        }
    }
    return passage;
}

} // namespace

std::optional<double> distance_to(const Bounds& box, const glm::dvec3& origin, const glm::dvec3& direction) {
    const Passage passage = pass_through(box, origin, direction);
    const double distance = std::max(passage.enter, 0.0);
    return distance <= passage.leave ? std::optional(distance) : std::nullopt;
}

std::optional<RayHit> raycast(const BlockSource& world, const glm::dvec3& origin, const glm::dvec3& direction,
                              double max_distance, Liquids liquids) {
    std::optional<RayHit> hit;
    BlockPos cell = block_at(origin);
    for (double travelled = 0; travelled <= max_distance && !hit;) {
        const std::optional<StateId> id = world.block(cell);
        if (!id) {
            break;
        }

        const BlockState& state = world.registry()[*id];
        const bool passes = state.shape == Shape::liquid && (liquids == Liquids::pass || cell == block_at(origin));
        for (const Box& box : passes ? std::span<const Box>() : std::span(state.boxes)) {
            const Passage passage = pass_through(Bounds::of_box(cell, box), origin, direction);
            const double distance = std::max(passage.enter, 0.0);
            if (distance <= passage.leave && distance <= (hit ? hit->distance : max_distance)) {
                hit = RayHit{cell, *id, passage.entered_by, origin + direction * distance, distance};
            }
        }

        const Passage through_cell = pass_through(Bounds::of_box(cell), origin, direction);
        travelled = through_cell.leave;
        cell = cell.beside(through_cell.left_by);
    }
    return hit;
}

} // namespace farvox
