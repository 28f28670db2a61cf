#include "client/render/passes/beam_pass.hpp"

#include <algorithm>
#include <cstddef>

namespace farvox::client {
namespace {

// Of the view's radius: a beam is whole to the edge of the view, and gone here. As in shaders/beam.vert.
constexpr float beam_reach_of_view = 1.1F;

} // namespace

BeamPass::BeamPass() {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    gl::add_attribute<Instance>(0, 3, GL_FLOAT, offsetof(Instance, foot));
    gl::add_attribute<Instance>(1, 3, GL_FLOAT, offsetof(Instance, shape));
    gl::add_attribute<Instance>(2, 3, GL_UNSIGNED_BYTE, offsetof(Instance, colour));
    for (const GLuint location : {0U, 1U, 2U}) {
        glVertexAttribDivisor(location, 1);
    }
}

void BeamPass::draw(const Frame& frame) {
    const auto range_of = [](const Instance& beam) { return glm::length(glm::vec2(beam.foot.x, beam.foot.z)); };
    instances_.clear();
    for (const DrawnBeam& beam : frame.input.beams) {
        const Instance instance{frame.view.relative(beam.foot),
                                {beam.height, beam.width, beam.flare},
                                {beam.colour.r, beam.colour.g, beam.colour.b}};
        if (range_of(instance) < frame.input.view_blocks * beam_reach_of_view) {
            instances_.push_back(instance);
        }
    }
    if (instances_.empty()) {
        return;
    }
    std::ranges::sort(instances_, std::greater(), range_of);
    buffer_.assign(std::span(instances_), GL_STREAM_DRAW);

    frame.targets.draw_into_lit();
    gl::set_state({.blend = gl::Blend::premultiplied});
    frame.shaders.use(Shader::beams);
    glBindVertexArray(array_.name());
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(instances_.size()));
}

} // namespace farvox::client
