// Temporal anti-aliasing: each frame samples another place within the pixels, and is blended with those before it.
#pragma once

#include "client/render/frame/frame.hpp"

#include <array>

namespace farvox::client {

// Terrain stands still, so the depth buffer and the last camera tell where each pixel was. Whatever moves by itself
// and is solid is drawn first and without jitter, and takes nothing from the history and leaves nothing in it.
class TemporalPass {
public:
    // The same frame, shifted within the pixel.
    Frame jittered(const Frame& frame) const;

    // Call it once the G-buffer holds entities, particles and the hand, and nothing else.
    void note_objects(const Frame& frame);

    // Replaces the lit picture with the blend.
    void resolve(const Frame& frame);

    // Whether the history holds every sample.
    bool is_settled() const { return frames_ >= sample_count; }

    void forget() { frames_ = 0; }
    void release();
    size_t bytes() const;

private:
    static constexpr uint64_t sample_count = 8;

    void resize(glm::ivec2 size);

    std::array<gl::Target, 2> history_{gl::Target{gl::Unit::history, gl::rgba16f},
                                       gl::Target{gl::Unit::history, gl::rgba16f}};
    gl::Texture object_depth_{gl::Unit::source, GL_TEXTURE_2D, gl::depth32f};
    gl::Framebuffer object_depth_target_;
    CameraView last_view_{Camera(), glm::ivec2(1)};
    uint64_t frames_ = 0; // in the history
};

} // namespace farvox::client
