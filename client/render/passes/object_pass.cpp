#include "client/render/passes/object_pass.hpp"

#include "client/render/limits.hpp"
#include "client/render/objects/figures.hpp"

namespace farvox::client {
namespace {

// A figure out of view may still throw its shadow into it.
constexpr glm::vec3 figure_reach_blocks(8);

void draw_in_both_slices(const Frame& frame, const gl::Program& program, const ObjectMesh& mesh) {
    if (mesh.empty()) {
        return;
    }
    for (const DepthSlice slice : depth_slices) {
        program.set("u_projection", frame.view.begin_slice(slice));
        mesh.draw();
    }
}

} // namespace

void ObjectPass::build(const Frame& frame, const MeshTables& tables, Materials& materials) {
    const FrameInput& input = frame.input;

    bodies_.clear();
    const ShapeContext bodies{bodies_, frame.view, tables, materials};
    for (const Figure& figure : at_most(limits::drawn_figures, input.figures)) {
        if (frame.view.sees({frame.view.relative(figure.feet), figure_reach_blocks})) {
            add_figure(bodies, figure);
        }
    }
    for (const DigBurst& burst : at_most(limits::drawn_dig_bursts, input.dig_bursts)) {
        add_dig_burst(bodies, burst);
    }
    for (const DroppedItem& drop : at_most(limits::drawn_drops, input.drops)) {
        if (frame.view.sees({frame.view.relative(drop.position), glm::vec3(1)})) {
            add_drop(bodies, drop);
        }
    }
    bodies_.upload();

    aids_.clear();
    const ShapeContext aids{aids_, frame.view, tables, materials};
    if (input.held) {
        add_hand(aids, *input.held);
    }
    if (input.outline) {
        add_outline(aids, *input.outline);
    }
    aids_.upload();
}

void ObjectPass::draw(const Frame& frame) const {
    frame.targets.draw_into_gbuffer();
    gl::set_state({.depth_test = true, .cull_back_faces = true});
    const gl::Program& program = frame.shaders.use(Shader::objects);
    draw_in_both_slices(frame, program, aids_);
    draw_in_both_slices(frame, program, bodies_);
}

void draw_decals(const Frame& frame, Shader shader, const ObjectMesh& mesh) {
    frame.targets.draw_into_gbuffer();
    gl::set_state({.depth_test = true, .cull_back_faces = true, .blend = gl::Blend::premultiplied});
    glDepthMask(GL_FALSE);
    draw_in_both_slices(frame, frame.shaders.use(shader), mesh);
    glDepthMask(GL_TRUE);
}

} // namespace farvox::client
