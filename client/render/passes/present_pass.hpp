// Brings the picture to the window's size, smoothing its edges with FXAA on the way.
#pragma once

#include "client/render/frame/frame.hpp"

namespace farvox::client {

inline void draw_to_window(const Frame& frame) {
    frame.targets.draw_into_window();
    frame.targets.toned().bind();
    gl::set_state({});
    frame.shaders.use(Shader::present);
    frame.shaders.cover_target();
}

} // namespace farvox::client
