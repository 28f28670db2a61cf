// Lights the G-buffer and adds the air: haze over the land, and the sky's colour where there is none.
#pragma once

#include "client/render/frame/frame.hpp"

namespace farvox::client {

inline void draw_lighting(const Frame& frame) {
    frame.targets.draw_into_lit();
    gl::set_state({});
    frame.shaders.use(frame.input.medium == Medium::open_air ? Shader::lighting : Shader::lighting_in_liquid);
    frame.shaders.cover_target();
}

} // namespace farvox::client
