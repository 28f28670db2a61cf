// What hangs in the sky: sun, moon, stars and clouds. Each is geometry, so it costs only the pixels that it covers.
#pragma once

#include "client/render/frame/frame.hpp"

namespace farvox::client {

inline void draw_heavens(const Frame& frame) {
    constexpr int sun_and_moon = 2;
    constexpr int stars = 3000;

    frame.targets.draw_into_lit();
    gl::set_state({.blend = gl::Blend::premultiplied});
    frame.shaders.use(Shader::heavens);
    frame.shaders.draw_triangles(2 * (sun_and_moon + (frame.daylight.stars > 0 ? stars : 0)));
}

inline void draw_clouds(const Frame& frame) {
    frame.targets.draw_into_lit();
    gl::set_state({.blend = gl::Blend::premultiplied});
    frame.shaders.use(Shader::clouds);
    frame.shaders.draw_triangles(2);
}

} // namespace farvox::client
