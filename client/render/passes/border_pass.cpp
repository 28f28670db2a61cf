#include "client/render/passes/border_pass.hpp"

#include <cstddef>

namespace farvox::client {

BorderPass::BorderPass() {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    gl::add_attribute<Instance>(0, 3, GL_FLOAT, offsetof(Instance, low));
    gl::add_attribute<Instance>(1, 3, GL_FLOAT, offsetof(Instance, high));
    gl::add_attribute<Instance>(2, 2, GL_FLOAT, offsetof(Instance, look));
    gl::add_attribute<Instance>(3, 3, GL_UNSIGNED_BYTE, offsetof(Instance, colour));
    for (const GLuint location : {0U, 1U, 2U, 3U}) {
        glVertexAttribDivisor(location, 1);
    }
}

void BorderPass::draw(const Frame& frame) {
    constexpr GLsizei strip_of_a_box = 14;
    instances_.clear();
    for (const DrawnBorder& border : frame.input.borders) {
        instances_.push_back({frame.view.relative(border.low),
                              frame.view.relative(border.high),
                              {border.reach, border.is_barrier ? 1.0F : 0.0F},
                              {border.colour.r, border.colour.g, border.colour.b}});
    }
    buffer_.assign(std::span(instances_), GL_STREAM_DRAW);

    frame.targets.draw_into_lit();
    gl::set_state({.blend = gl::Blend::premultiplied});
    frame.shaders.use(Shader::borders);
    glBindVertexArray(array_.name());
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, strip_of_a_box, static_cast<GLsizei>(instances_.size()));
}

} // namespace farvox::client
