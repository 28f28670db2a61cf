// Shafts of light: what the air or the water scatters towards the camera wherever the sun or the moon reaches it.
#pragma once

#include "client/render/frame/frame.hpp"

namespace farvox::client {

// The rays are followed at half resolution, blurred, and laid over the lit picture.
class ShaftPass {
public:
    void draw(const Frame& frame);
    void release();

    size_t bytes() const { return noisy_.texture().bytes() + blurred_.texture().bytes(); }

private:
    gl::Target noisy_{gl::Unit::source, gl::rgba16f, {}};
    gl::Target blurred_{gl::Unit::source, gl::rgba16f};
};

} // namespace farvox::client
