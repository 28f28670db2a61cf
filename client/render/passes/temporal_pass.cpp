#include "client/render/passes/temporal_pass.hpp"

#include <glm/matrix.hpp>

namespace farvox::client {
namespace {

// In sixteenths of a pixel. No two share a row or a column, and each lies far from the last.
constexpr std::array<std::array<float, 2>, 8> sample_offsets{
    {{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {7, 7}, {-7, -1}, {3, -7}}};

void copy(GLuint into, glm::ivec2 size, GLbitfield what) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, into);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, what, GL_NEAREST);
}

} // namespace

Frame TemporalPass::jittered(const Frame& frame) const {
    Frame shifted = frame;
    if (frames_ > 0) {
        const auto [x, y] = sample_offsets[frames_ % sample_count];
        shifted.view = frame.view.shifted(glm::vec2(x, y) / 8.0F / glm::vec2(frame.targets.size()));
        shifted.sample_index = static_cast<int>(frames_ % sample_count);
    }
    return shifted;
}

void TemporalPass::note_objects(const Frame& frame) {
    resize(frame.targets.size());
    frame.targets.draw_into_gbuffer();
    copy(object_depth_target_.name(), frame.targets.size(), GL_DEPTH_BUFFER_BIT);
}

void TemporalPass::resolve(const Frame& frame) {
    const gl::Target& blend = history_[frames_ % 2];
    history_[(frames_ + 1) % 2].texture().bind();
    object_depth_.bind();
    blend.draw_into();
    gl::set_state({});

    glm::mat4 to_last_view(glm::transpose(last_view_.axes()));
    to_last_view[3] = {last_view_.relative(frame.view.position()) * last_view_.axes(), 1};
    const gl::Program& program = frame.shaders.use(Shader::temporal);
    program.set("u_to_last_view", to_last_view);
    program.set("u_last_half_extent", last_view_.half_extent());
    program.set("u_has_history", frames_ > 0 ? 1 : 0);
    program.set("u_may_flash", frame.input.weather.storms.empty() ? 0 : 1);
    frame.shaders.cover_target();

    copy(frame.targets.lit_framebuffer(), frame.targets.size(), GL_COLOR_BUFFER_BIT);
    blend.texture().bind(); // FXAA takes the pixels that have little history

    last_view_ = frame.view;
    ++frames_;
}

void TemporalPass::release() {
    resize(glm::ivec2(0));
}

size_t TemporalPass::bytes() const {
    return history_[0].texture().bytes() + history_[1].texture().bytes() + object_depth_.bytes();
}

void TemporalPass::resize(glm::ivec2 size) {
    if (size == object_depth_.size()) {
        return;
    }
    forget();
    for (gl::Target& target : history_) {
        target.resize(size);
    }
    object_depth_.allocate(size);
    glBindFramebuffer(GL_FRAMEBUFFER, object_depth_target_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, object_depth_.name(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

} // namespace farvox::client
