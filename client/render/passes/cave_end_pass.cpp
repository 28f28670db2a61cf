#include "client/render/passes/cave_end_pass.hpp"

#include "client/render/passes/object_pass.hpp"
#include "client/scene/frame.hpp"

namespace farvox::client {
namespace {

constexpr ObjectSurface unlit_rock{.tint = {110, 110, 112}, .light = {0}};

// The wall stands this far inside the column, in front of the skirt beyond it.
constexpr float inset_blocks = 0.25F;

} // namespace

void CaveEndPass::draw(const Frame& frame) {
    mesh_.clear();
    for (const CaveEnd& end : frame.input.scene->cave_ends) {
        const int axis = axis_of(end.side);
        glm::vec3 low = frame.view.corner_of(end.corner);
        glm::vec3 high = low + glm::vec3(end.width, end.height, end.width);
        low[axis] += step_of(end.side, axis) < 0 ? inset_blocks : 1 - inset_blocks;
        high[axis] = low[axis];
        if (frame.view.sees({(low + high) / 2.0F, (high - low) / 2.0F})) {
            mesh_.add_quad(glm::mat4(1), side_of_box(low, high, opposite(end.side)), unlit_rock);
        }
    }
    if (mesh_.empty()) {
        return;
    }

    mesh_.upload();
    frame.targets.draw_into_gbuffer();
    gl::set_state({.depth_test = true, .cull_back_faces = true});
    draw_in_both_slices(frame, frame.shaders.use(Shader::objects), mesh_);
}

} // namespace farvox::client
