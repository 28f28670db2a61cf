#include "client/render/passes/object_pass.hpp"

#include "client/render/objects/particle_quads.hpp"

namespace farvox::client {

void draw_in_both_slices(const Frame& frame, const gl::Program& program, const ObjectMesh& mesh) {
    if (mesh.empty()) {
        return;
    }
    for (const DepthSlice slice : depth_slices) {
        program.set("u_projection", frame.view.begin_slice(slice));
        mesh.draw();
    }
}

void ObjectPass::build(const Frame& frame, const MeshTables& tables, Materials& materials, EntityMeshes& entities) {
    const FrameInput& input = frame.input;
    entities.place(frame, tables, materials);

    particles_.clear();
    for (const DigBurst& burst : at_most(limits::drawn_dig_bursts, input.dig_bursts)) {
        add_dig_burst({particles_, frame.view, tables, materials}, burst);
    }
    particles_.upload();

    aids_.clear();
    const ShapeContext aids{aids_, frame.view, tables, materials};
    if (input.outline) {
        add_outline(aids, *input.outline);
    }
    for (const DrawnParticle& particle : input.particles) {
        add_particle(aids, particle); // with a shadow, each torch would have the near cascades drawn in every frame
    }
    aids_.upload();
}

void ObjectPass::draw(const Frame& frame, const EntityMeshes& entities) const {
    frame.targets.draw_into_gbuffer();
    gl::set_state({.depth_test = true, .cull_back_faces = true});
    const gl::Program& program = frame.shaders.use(Shader::objects);
    draw_in_both_slices(frame, program, aids_);
    draw_in_both_slices(frame, program, particles_);

    for (const Batch batch : {Batch::near, Batch::far, Batch::distant}) {
        if (entities.has(batch)) {
            const DepthSlice slice = batch == Batch::near ? DepthSlice::near : DepthSlice::far;
            frame.shaders.use(Shader::entities).set("u_projection", frame.view.begin_slice(slice));
            entities.draw(batch);
        }
    }
}

void draw_decals(const Frame& frame, Shader shader, const ObjectMesh& mesh) {
    frame.targets.draw_into_gbuffer();
    gl::set_state({.depth_test = true, .cull_back_faces = true, .blend = gl::Blend::premultiplied});
    glDepthMask(GL_FALSE);
    draw_in_both_slices(frame, frame.shaders.use(shader), mesh);
    glDepthMask(GL_TRUE);
}

} // namespace farvox::client
