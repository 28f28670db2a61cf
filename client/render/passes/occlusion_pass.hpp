// Screen-space ambient occlusion at half resolution. It adds to the mesher's, which ends with level 0.
#pragma once

#include "client/render/frame/frame.hpp"

namespace farvox::client {

class OcclusionPass {
public:
    void draw(const Frame& frame) {
        const glm::ivec2 size = (frame.targets.size() + 1) / 2;
        noisy_.resize(size);
        blurred_.resize(size);
        gl::set_state({});

        noisy_.draw_into();
        frame.shaders.use(Shader::occlusion);
        frame.shaders.cover_target();

        blurred_.draw_into();
        noisy_.texture().bind();
        frame.shaders.use(Shader::half_size_blur);
        frame.shaders.cover_target();
    }

    void release() {
        noisy_.resize(glm::ivec2(0));
        blurred_.resize(glm::ivec2(0));
    }

    size_t bytes() const { return noisy_.texture().bytes() + blurred_.texture().bytes(); }

private:
    gl::Target noisy_{gl::Unit::source, gl::r8, {}};
    gl::Target blurred_{gl::Unit::occlusion, gl::r8};
};

} // namespace farvox::client
