// Adds the bloom and brings the floating-point picture into the display's range.
#pragma once

#include "client/render/frame/frame.hpp"

namespace farvox::client {

inline void draw_tone_map(const Frame& frame) {
    frame.targets.draw_into_toned();
    gl::set_state({});
    frame.shaders.use(Shader::tone_map);
    frame.shaders.cover_target();
}

} // namespace farvox::client
