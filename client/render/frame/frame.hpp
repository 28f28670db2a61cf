// What every pass of one frame works with.
#pragma once

#include "client/appearance/daylight.hpp"
#include "client/render/frame/camera_view.hpp"
#include "client/render/frame/shaders.hpp"
#include "client/render/frame/targets.hpp"
#include "client/render/frame_input.hpp"
#include "client/render/gl/pacer.hpp"
#include "client/render/render_stats.hpp"

namespace farvox::client {

constexpr float cloud_height_blocks = 1250;

struct Frame {
    const FrameInput& input;
    const GraphicsSettings& settings;
    const Shaders& shaders;
    const Targets& targets;
    RenderStats& stats;
    gl::Pacer& pacer;

    CameraView view;
    CameraView culling_view; // the same, unless the frustum is frozen
    Daylight daylight;
    int sample_index = 0; // of temporal anti-aliasing
};

// Fills the uniform block of shaders/lib/frame.glsl.
void upload_frame_uniforms(const Frame& frame, gl::Buffer& buffer);

} // namespace farvox::client
