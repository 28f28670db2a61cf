// The camera's projections and frustum. All positions here are relative to the camera, so floats suffice.
#pragma once

#include "client/render/camera.hpp"
#include "common/voxel/coords.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

#include <array>

namespace farvox::client {

// One projection cannot resolve both the hand and the horizon without clip control. So the world is cut at a plane,
// and each side gets half of the depth buffer's range. shaders/lib/depth.glsl undoes this.
enum class DepthSlice : uint8_t { near, far };

inline constexpr std::array depth_slices{DepthSlice::near, DepthSlice::far};
constexpr float near_plane_blocks = 0.04F;
constexpr float slice_plane_blocks = 24;

// The near slice reaches a little into the far one, so that rounding leaves no crack between them.
constexpr float near_slice_end_blocks = slice_plane_blocks + 0.25F;

struct Extent {
    glm::vec3 centre{0};
    glm::vec3 half_size{0};

    // From the camera to its nearest point.
    float distance() const { return glm::length(glm::max(glm::abs(centre) - half_size, 0.0F)); }

    // The least and greatest dot product of a point in the box with `direction`.
    float lowest_along(glm::vec3 direction) const { return -highest_along(-direction); }
    float highest_along(glm::vec3 direction) const {
        return glm::dot(centre, direction) + glm::dot(half_size, glm::abs(direction));
    }
};

class CameraView {
public:
    CameraView(const Camera& camera, glm::ivec2 picture_size);

    glm::vec3 relative(const glm::dvec3& point) const { return point - position_; }
    glm::vec3 corner_of(BlockPos pos) const { return relative({pos.x, pos.y, pos.z}); }
    const glm::dvec3& position() const { return position_; }
    const glm::mat3& axes() const { return axes_; }
    glm::vec3 forward() const { return -axes_[2]; }
    glm::vec2 half_extent() const { return half_extent_; }

    // With the picture moved by `jitter`, in halves of its size.
    CameraView shifted(glm::vec2 jitter) const;
    glm::vec2 jitter() const { return jitter_; }

    // From the near plane to infinity, for passes that compare depths themselves.
    glm::mat4 whole_projection() const;

    // Sets GL's depth range for the slice, and gives its projection.
    glm::mat4 begin_slice(DepthSlice slice) const;

    bool sees(const Extent& bounds) const;
    bool touches(DepthSlice slice, const Extent& bounds) const;

    // In the world, in the order that DebugLines::add_edges takes.
    std::array<glm::dvec3, 8> frustum_corners(float distance) const;

private:
    glm::mat4 projection(float near, float inverse_far) const;

    glm::dvec3 position_;
    glm::mat3 axes_;
    glm::vec2 half_extent_;
    glm::vec2 jitter_{0};
    std::array<glm::vec3, 4> inward_normals_{};
};

} // namespace farvox::client
