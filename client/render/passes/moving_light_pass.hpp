// Adds moving lights to the G-buffer's block light, so that nothing is meshed again. With none it costs nothing.
#pragma once

#include "client/render/frame/frame.hpp"

namespace farvox::client {

class MovingLightPass {
public:
    void draw(const Frame& frame);

private:
    // One for each light, so that filling one never waits for the drawing of another.
    std::vector<gl::Texture> reaches_;
};

} // namespace farvox::client
