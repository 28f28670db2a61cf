#include "client/play/building/selection.hpp"

#include "common/sim/body.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <limits>

namespace farvox::client {
namespace {

constexpr double handle_lift_blocks = 0.4;
constexpr double handle_cosine = 0.9988; // the crosshair is on a handle within 2.8 degrees
constexpr double sliding_cosine = 0.9; // an axis that points more directly at the eye is too foreshortened to slide on
constexpr double vanishing_cosine = 0.99;

// The side through which the gaze enters the box, or leaves it if the eye is inside.
std::optional<Face> side_in_view(const Bounds& box, const Ray& gaze) {
    std::optional<Face> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (const Face side : all_faces) {
        const int axis = axis_of(side);
        const double plane = step_of(side, axis) > 0 ? box.max[axis] : box.min[axis];
        const double distance = (plane - gaze.origin[axis]) / gaze.direction[axis];
        glm::dvec3 point = gaze.origin + gaze.direction * distance;
        point[axis] = plane;
        if (distance > 0 && distance < least && point == glm::clamp(point, box.min, box.max)) {
            nearest = side;
            least = distance;
        }
    }
    return nearest;
}

} // namespace

Bounds bounds_of(const Cuboid& box) {
    return {corner_of(box.low), corner_of(box.high) + 1.0};
}

glm::dvec3 handle_of(const Cuboid& box, Face side) {
    const Bounds bounds = bounds_of(box);
    const glm::dvec3 half_size = (bounds.max - bounds.min) / 2.0;
    return bounds.min + half_size + glm::dvec3(vector_of(side)) * (half_size + handle_lift_blocks);
}

void Selection::mark(BlockPos corner) {
    if (first_corner_) {
        set(Cuboid::around(*first_corner_, corner));
    } else {
        first_corner_ = corner;
    }
}

void Selection::set(std::optional<Cuboid> box) {
    *this = {};
    box_ = box;
}

void Selection::push(Face side, int blocks) {
    if (!box_) {
        return;
    }
    const int axis = axis_of(side);
    BlockPos& corner = step_of(side, axis) > 0 ? box_->high : box_->low;
    corner = shifted(corner, vector_of(side) * std::max(blocks, 1 - vector_of(box_->size())[axis]));
    box_ = box_->clipped_to_world();
}

void Selection::push_aimed_side(int blocks) {
    side_ = side_.value_or(Face::up);
    gaze_at_push_ = gaze_;
    push(*side_, blocks);
}

void Selection::shift(glm::ivec3 by) {
    if (box_ && in_world(shifted(box_->low, by)) && in_world(shifted(box_->high, by))) {
        box_ = {shifted(box_->low, by), shifted(box_->high, by)};
    }
}

void Selection::follow(const Ray& gaze) {
    gaze_ = gaze;
    if (gaze_at_push_ && (glm::dot(gaze.direction, gaze_at_push_->direction) < handle_cosine ||
                          glm::distance(gaze.origin, gaze_at_push_->origin) > 1)) {
        gaze_at_push_.reset();
    }
    if (!grip_) {
        const std::optional<Face> pushed = gaze_at_push_ ? side_ : std::nullopt;
        handle_ = side_ = std::nullopt;
        if (const std::optional<Cuboid> marked = box()) {
            aim(*marked, gaze);
            side_ = pushed ? pushed : side_;
        }
    } else if (const std::optional<glm::dvec3> point = held_point(*grip_, gaze)) {
        const glm::dvec3 pull = glm::round(*point - grip_->point);
        box_ = grip_->box;
        if (const std::optional<Face> side = grip_->side) {
            push(*side, static_cast<int>(glm::dot(pull, glm::dvec3(vector_of(*side)))));
        } else {
            shift(pull);
        }
    }
}

// Of two handles in line, the nearer one wins.
void Selection::aim(const Cuboid& box, const Ray& gaze) {
    double least = std::numeric_limits<double>::infinity();
    for (const Face side : all_faces) {
        const glm::dvec3 to_handle = handle_of(box, side) - gaze.origin;
        const double distance = glm::length(to_handle);
        const double cosine = glm::dot(to_handle, gaze.direction) / distance;
        const double rank = distance * (2 - handle_cosine - cosine);
        if (cosine > handle_cosine && rank < least) {
            handle_ = side;
            least = rank;
        }
    }
    side_ = handle_ ? handle_ : side_in_view(bounds_of(box), gaze);
}

void Selection::grab_handle(const Ray& gaze) {
    if (box_ && handle_) {
        const glm::dvec3 handle = handle_of(*box_, *handle_);
        Grip grip{*box_, handle_, handle, glm::distance(handle, gaze.origin),
                  std::abs(gaze.direction[axis_of(*handle_)]) < sliding_cosine};
        grip.point = held_point(grip, gaze).value_or(handle);
        grip_ = grip;
        side_ = handle_;
    }
}

void Selection::grab_box(const Ray& gaze) {
    if (const std::optional<Cuboid> marked = box()) {
        const double distance = glm::distance(handle_of(*marked, side_.value_or(Face::up)), gaze.origin);
        grip_ = {*marked, std::nullopt, gaze.origin + gaze.direction * distance, distance};
    }
}

// A sliding grip is at the point of its axis that is nearest to the gaze. It stays where it was while that point is
// behind the eye, or towards the axis's vanishing point, where the least turn would throw it far.
std::optional<glm::dvec3> Selection::held_point(const Grip& grip, const Ray& gaze) {
    if (!grip.slides || !grip.side) {
        return gaze.origin + gaze.direction * grip.distance;
    }
    const glm::dvec3 axis = vector_of(*grip.side);
    const glm::dvec3 to_grip = grip.point - gaze.origin;
    const double cosine = glm::dot(axis, gaze.direction);
    if (std::abs(cosine) > vanishing_cosine) {
        return std::nullopt;
    }
    const double along_gaze = glm::dot(to_grip, gaze.direction - axis * cosine) / (1 - cosine * cosine);
    if (along_gaze < 0) {
        return std::nullopt;
    }
    return grip.point + axis * (along_gaze * cosine - glm::dot(to_grip, axis));
}

} // namespace farvox::client
