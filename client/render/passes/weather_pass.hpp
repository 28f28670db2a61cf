// Storms, fog, lightning, and the rain and snow around the camera. Under a clear sky it costs nothing.
#pragma once

#include "client/render/frame/frame.hpp"

namespace farvox::client {

// What a cloud overhead and a flash of lightning make of the day's light.
Daylight under_weather(Daylight daylight, const FrameInput& input, const GraphicsSettings& settings);

class WeatherPass {
public:
    // Whole banks of cloud, with the rain below them; fog; and lightning.
    void draw_distant(const Frame& frame);

    void draw_drops(const Frame& frame);

private:
    gl::Texture climate_{gl::Unit::source, GL_TEXTURE_2D, gl::rgba8, gl::bilinear};
    gl::Texture roofs_{gl::Unit::source, GL_TEXTURE_2D, gl::r32f};
};

} // namespace farvox::client
