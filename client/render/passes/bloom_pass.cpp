#include "client/render/passes/bloom_pass.hpp"

namespace farvox::client {
namespace {

constexpr size_t step_count = 6;

} // namespace

BloomPass::BloomPass() {
    for (size_t step = 0; step < step_count; ++step) {
        steps_.emplace_back(gl::Unit::source, gl::rgba16f);
    }
}

void BloomPass::draw(const Frame& frame) {
    glm::ivec2 size = frame.targets.size();
    for (gl::Target& step : steps_) {
        size = (size + 1) / 2;
        step.resize(size);
    }

    gl::set_state({});
    for (size_t step = 0; step < step_count; ++step) {
        frame.shaders.use(step == 0 ? Shader::bloom_extract : Shader::bloom_shrink);
        steps_[step].draw_into();
        frame.shaders.cover_target();
        steps_[step].texture().bind();
    }

    gl::set_state({.blend = gl::Blend::add});
    frame.shaders.use(Shader::bloom_spread);
    for (size_t step = step_count - 1; step-- > 0;) {
        steps_[step].draw_into();
        frame.shaders.cover_target();
        steps_[step].texture().bind();
    }
}

void BloomPass::release() {
    for (gl::Target& step : steps_) {
        step.resize(glm::ivec2(0));
    }
}

size_t BloomPass::bytes() const {
    size_t sum = 0;
    for (const gl::Target& step : steps_) {
        sum += step.texture().bytes();
    }
    return sum;
}

} // namespace farvox::client
