// The pictures that pass from one stage of the frame to the next.
#pragma once

#include "client/render/gl/objects.hpp"
#include "client/render/graphics_settings.hpp"

namespace farvox::client {

// G-buffer, then lit, then toned, then the window. A stage that the settings do not need has no memory, and its passes
// draw into the next one: on the low preset, lighting goes straight to the window.
class Targets {
public:
    void resize(glm::ivec2 window_size, const GraphicsSettings& settings);

    void draw_into_gbuffer() const { gl::draw_into(gbuffer_.name(), size()); }
    void draw_into_block_light() const { gl::draw_into(block_light_.name(), size()); }
    void draw_into_lit() const;
    void draw_into_toned() const;
    void draw_into_window() const { gl::draw_into(0, window_size_); }

    bool has_lit() const { return lit_.texture().bytes() > 0; }
    bool has_toned() const { return toned_.texture().bytes() > 0; }
    GLuint lit_framebuffer() const { return lit_.framebuffer(); }
    const gl::Texture& toned() const { return toned_.texture(); }

    // Of all but the window.
    glm::ivec2 size() const { return depth_.size(); }
    glm::ivec2 window_size() const { return window_size_; }
    size_t bytes() const;

private:
    void resize_gbuffer(glm::ivec2 size);

    // shaders/lib/gbuffer.glsl has the layout.
    gl::Texture albedo_{gl::Unit::albedo, GL_TEXTURE_2D, gl::rgba8};
    gl::Texture light_{gl::Unit::light, GL_TEXTURE_2D, gl::rgba8};
    gl::Texture depth_{gl::Unit::depth, GL_TEXTURE_2D, gl::depth32f};
    gl::Framebuffer gbuffer_;
    gl::Framebuffer block_light_; // `light_` alone, for a pass that reads the other two

    gl::Target lit_{gl::Unit::lit, gl::rgba16f};
    gl::Target toned_{gl::Unit::source, gl::rgba8};
    glm::ivec2 window_size_{0};
};

} // namespace farvox::client
