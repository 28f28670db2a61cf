#include "client/render/passes/shaft_pass.hpp"

namespace farvox::client {

void ShaftPass::draw(const Frame& frame) {
    const glm::ivec2 size = (frame.targets.size() + 1) / 2;
    noisy_.resize(size);
    blurred_.resize(size);
    gl::set_state({});

    noisy_.draw_into();
    frame.shaders.use(frame.input.medium == Medium::open_air ? Shader::shafts : Shader::shafts_in_water)
        .set("u_here", glm::vec2(frame.input.weather.openness, frame.input.weather.overcast));
    frame.shaders.cover_target();

    blurred_.draw_into();
    noisy_.texture().bind();
    frame.shaders.use(Shader::half_size_blur);
    frame.shaders.cover_target();

    frame.targets.draw_into_lit();
    blurred_.texture().bind();
    gl::set_state({.blend = gl::Blend::premultiplied});
    frame.shaders.use(Shader::shafts_blend);
    frame.shaders.cover_target();
}

void ShaftPass::release() {
    noisy_.resize(glm::ivec2(0));
    blurred_.resize(glm::ivec2(0));
}

} // namespace farvox::client
