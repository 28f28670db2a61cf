#include "client/render/frame/camera_view.hpp"

#include <glad/gl.h>
#include <glm/matrix.hpp>

#include <algorithm>

namespace farvox::client {

CameraView::CameraView(const Camera& camera, glm::ivec2 picture_size)
    : position_(camera.position), axes_(camera.axes()), half_extent_(camera.half_extent(picture_size)) {
    const glm::vec2 reach = half_extent_ * (1.0F + 1.0F / glm::vec2(picture_size)); // with room for the jitter
    inward_normals_ = {forward() * reach.x + axes_[0], forward() * reach.x - axes_[0], forward() * reach.y + axes_[1],
                       forward() * reach.y - axes_[1]};
}

CameraView CameraView::shifted(glm::vec2 jitter) const {
    CameraView view = *this;
    view.jitter_ = jitter;
    return view;
}

glm::mat4 CameraView::whole_projection() const {
    return projection(near_plane_blocks, 0);
}

glm::mat4 CameraView::begin_slice(DepthSlice slice) const {
    if (slice == DepthSlice::near) {
        glDepthRange(0, 0.5);
        return projection(near_plane_blocks, 1 / near_slice_end_blocks);
    }
    glDepthRange(0.5, 1);
    return projection(slice_plane_blocks, 0);
}

bool CameraView::sees(const Extent& bounds) const {
    return std::all_of(inward_normals_.begin(), inward_normals_.end(),
                       [&](glm::vec3 normal) { return bounds.highest_along(normal) >= 0; });
}

bool CameraView::touches(DepthSlice slice, const Extent& bounds) const {
    return slice == DepthSlice::near ? bounds.lowest_along(forward()) <= near_slice_end_blocks
                                     : bounds.highest_along(forward()) >= slice_plane_blocks;
}

std::array<glm::dvec3, 8> CameraView::frustum_corners(float distance) const {
    std::array<glm::dvec3, 8> corners{};
    for (size_t corner = 0; corner < corners.size(); ++corner) {
        const glm::vec2 side((corner & 1U) != 0 ? 1 : -1, (corner & 2U) != 0 ? 1 : -1);
        const float depth = (corner & 4U) != 0 ? distance : 1;
        corners[corner] = position_ + glm::dvec3(axes_ * glm::vec3(side * half_extent_, -1) * depth);
    }
    return corners;
}

glm::mat4 CameraView::projection(float near, float inverse_far) const {
    const float near_over_far = near * inverse_far;
    glm::mat4 lens(0);
    lens[0][0] = 1 / half_extent_.x;
    lens[1][1] = 1 / half_extent_.y;
    lens[2][0] = -jitter_.x;
    lens[2][1] = -jitter_.y;
    lens[2][2] = -(1 + near_over_far) / (1 - near_over_far);
    lens[3][2] = -2 * near / (1 - near_over_far);
    lens[2][3] = -1;
    return lens * glm::mat4(glm::transpose(axes_));
}

} // namespace farvox::client
