#include "client/render/frame/targets.hpp"

#include "client/render/frame/shaders.hpp"

#include <glm/common.hpp>

namespace farvox::client {

void Targets::resize(glm::ivec2 window_size, const GraphicsSettings& settings) {
    constexpr glm::ivec2 unused(0);
    const glm::ivec2 wanted = glm::round(glm::vec2(window_size) * settings.render_scale);
    const glm::ivec2 scaled = glm::clamp(wanted, 1, gl::driver_limit(GL_MAX_TEXTURE_SIZE));

    window_size_ = window_size;
    if (scaled != size()) {
        resize_gbuffer(scaled);
    }
    lit_.resize(uses_hdr_target(settings) ? scaled : unused);
    toned_.resize(settings.fxaa || scaled != window_size ? scaled : unused);
}

void Targets::draw_into_lit() const {
    if (has_lit()) {
        lit_.draw_into();
    } else {
        draw_into_toned();
    }
}

void Targets::draw_into_toned() const {
    if (has_toned()) {
        toned_.draw_into();
    } else {
        draw_into_window();
    }
}

size_t Targets::bytes() const {
    return albedo_.bytes() + light_.bytes() + depth_.bytes() + lit_.texture().bytes() + toned_.texture().bytes();
}

void Targets::resize_gbuffer(glm::ivec2 size) {
    albedo_.allocate(size);
    light_.allocate(size);
    depth_.allocate(size);

    constexpr std::array<GLenum, 2> outputs{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glBindFramebuffer(GL_FRAMEBUFFER, gbuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, outputs[0], GL_TEXTURE_2D, albedo_.name(), 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, outputs[1], GL_TEXTURE_2D, light_.name(), 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
    glDrawBuffers(outputs.size(), outputs.data());

    glBindFramebuffer(GL_FRAMEBUFFER, block_light_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, outputs[0], GL_TEXTURE_2D, light_.name(), 0);
}

} // namespace farvox::client
