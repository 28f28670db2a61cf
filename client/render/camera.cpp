#include "client/render/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace farvox::client {

glm::mat3 Camera::axes() const {
    const float yaw = glm::radians(yaw_degrees);
    const float pitch = glm::radians(pitch_degrees);
    const glm::vec3 right(std::cos(yaw), 0, std::sin(yaw));
    const glm::vec3 ahead(std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch));
    const glm::vec3 up = glm::cross(right, ahead);
    const float roll = glm::radians(roll_degrees);
    return {right * std::cos(roll) - up * std::sin(roll), up * std::cos(roll) + right * std::sin(roll), -ahead};
}

glm::vec2 Camera::half_extent(glm::vec2 picture_size) const {
    return std::tan(glm::radians(fov_degrees) / 2) * glm::vec2(picture_size.x / picture_size.y, 1);
}

std::optional<glm::vec2> Camera::project(const glm::dvec3& point, glm::vec2 picture_size) const {
    const glm::vec3 seen = glm::vec3(point - position) * axes();
    if (seen.z >= 0) {
        return std::nullopt;
    }
    const glm::vec2 from_centre = glm::vec2(seen.x, -seen.y) / (-seen.z * half_extent(picture_size));
    return (from_centre + 1.0F) * picture_size / 2.0F;
}

} // namespace farvox::client
