// The box that a builder has marked, with a handle on each side by which it is pulled.
#pragma once

#include "client/play/building/cells.hpp"
#include "common/sim/collision.hpp"

#include <optional>

namespace farvox::client {

// `direction` has length 1.
struct Ray {
    glm::dvec3 origin{0};
    glm::dvec3 direction{0, 0, -1};
};

// The space that the blocks take.
Bounds bounds_of(const Cuboid& box);

// A little outside the middle of that side.
glm::dvec3 handle_of(const Cuboid& box, Face side);

// It may be too large for any tool, but stays inside the world.
class Selection {
public:
    // The first mark starts a new box, and the second ends it. Until then the old one can be had back.
    void mark(BlockPos corner);
    void stop_marking() { first_corner_.reset(); }
    const std::optional<BlockPos>& first_corner() const { return first_corner_; }

    // Nothing while a new one is being marked.
    std::optional<Cuboid> box() const { return first_corner_ ? std::nullopt : box_; }
    void set(std::optional<Cuboid> box);

    // Outwards, or inwards until one layer is left.
    void push(Face side, int blocks);
    void push_aimed_side(int blocks); // or the top. It stays the aimed one until the gaze moves, wherever it goes
    void shift(glm::ivec3 by);

    // Finds what is aimed at, and takes along what is held.
    void follow(const Ray& gaze);
    std::optional<Face> aimed_handle() const { return handle_; }
    std::optional<Face> aimed_side() const { return side_; } // that of the handle, if one is aimed at

    // Takes hold of the handle that is aimed at, or of the whole box.
    void grab_handle(const Ray& gaze);
    void grab_box(const Ray& gaze);
    void let_go() { grip_.reset(); }
    bool is_held() const { return grip_.has_value(); }

private:
    struct Grip {
        Cuboid box;               // as it was
        std::optional<Face> side; // nothing for the whole box
        glm::dvec3 point{0};
        double distance = 0;
        bool slides = false; // along the side's axis, under the crosshair; otherwise it is carried at that distance
    };

    static std::optional<glm::dvec3> held_point(const Grip& grip, const Ray& gaze);
    void aim(const Cuboid& box, const Ray& gaze);

    std::optional<BlockPos> first_corner_;
    std::optional<Cuboid> box_;
    std::optional<Face> handle_;
    std::optional<Face> side_;
    std::optional<Grip> grip_;
    Ray gaze_;
    std::optional<Ray> gaze_at_push_;
};

} // namespace farvox::client
