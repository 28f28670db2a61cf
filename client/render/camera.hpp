// Where the picture is taken from.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>

namespace farvox::client {

struct Camera {
    glm::dvec3 position{0};
    float yaw_degrees = 0;   // 0 faces -Z, 90 faces +X
    float pitch_degrees = 0; // negative looks down
    float fov_degrees = 70;  // vertical
    float roll_degrees = 0;  // positive dips its right side

    // Its columns are the camera's right, up and backward directions in the world.
    glm::mat3 axes() const;
    glm::vec3 forward() const { return -axes()[2]; }

    // Half the picture's width and height at a distance of one block.
    glm::vec2 half_extent(glm::vec2 picture_size) const;

    // Where a point appears, from the picture's top left, in the units of `picture_size`. Nothing if it is behind.
    std::optional<glm::vec2> project(const glm::dvec3& point, glm::vec2 picture_size) const;
};

} // namespace farvox::client
