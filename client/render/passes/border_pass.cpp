#include "client/render/passes/border_pass.hpp"

#include <cstddef>

namespace farvox::client {

BorderPass::BorderPass()
    : instances_(gl::Step::each_instance, {{3, GL_FLOAT, offsetof(Instance, low)},
                                           {3, GL_FLOAT, offsetof(Instance, high)},
                                           {2, GL_FLOAT, offsetof(Instance, look)},
                                           {3, GL_UNSIGNED_BYTE, offsetof(Instance, colour)}}) {}

void BorderPass::draw(const Frame& frame) {
    constexpr GLsizei strip_of_a_box = 14;
    for (const DrawnBorder& border : frame.input.borders) {
        instances_.items().push_back({frame.view.relative(border.low),
                                      frame.view.relative(border.high),
                                      {border.reach, border.is_barrier ? 1.0F : 0.0F},
                                      {border.colour.r, border.colour.g, border.colour.b}});
    }

    frame.targets.draw_into_lit();
    gl::set_state({.blend = gl::Blend::premultiplied});
    frame.shaders.use(Shader::borders);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, strip_of_a_box, instances_.flush());
}

} // namespace farvox::client
