#include "client/render/passes/preview_pass.hpp"

#include "client/render/objects/shapes.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace farvox::client {
namespace {

constexpr size_t preview_faces_per_frame = 4096;

// Limits drawing to the pixels that the copies' boxes can cover.
void scissor_around(const Frame& frame) {
    const BlockPreview& preview = frame.input.aids.preview;
    const glm::mat4 projection = frame.view.whole_projection();
    glm::vec2 low(1);
    glm::vec2 high(-1);
    for (const BlockPos copy : preview.corners) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 offset = preview.mesh->size * glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2);
            const glm::vec4 seen = projection * glm::vec4(frame.view.corner_of(copy) + offset, 1);
            const bool is_behind = seen.w < near_plane_blocks;
            low = glm::min(low, is_behind ? glm::vec2(-1) : glm::vec2(seen) / seen.w);
            high = glm::max(high, is_behind ? glm::vec2(1) : glm::vec2(seen) / seen.w);
        }
    }
    const glm::vec2 half_window = glm::vec2(frame.targets.window_size()) / 2.0F;
    const glm::ivec2 first = (glm::clamp(low, -1.0F, 1.0F) + 1.0F) * half_window;
    const glm::ivec2 end = glm::ceil((glm::clamp(high, -1.0F, 1.0F) + 1.0F) * half_window);
    glScissor(first.x, first.y, std::max(end.x - first.x, 0), std::max(end.y - first.y, 0));
}

} // namespace

void PreviewPass::draw(const Frame& frame, const MeshTables& tables, Materials& materials) {
    const BlockPreview& preview = frame.input.aids.preview;
    if (preview.mesh != mesh_) {
        mesh_ = preview.mesh;
        parts_.clear();
    }
    build_next_part(frame, tables, materials);
    resize(frame.targets.window_size());

    glEnable(GL_SCISSOR_TEST);
    scissor_around(frame);
    draw_copies(frame);

    frame.targets.draw_into_window();
    gl::set_state({.blend = gl::Blend::premultiplied});
    colour_.texture().bind();
    frame.shaders.use(Shader::preview_blend);
    frame.shaders.cover_target();
    glDisable(GL_SCISSOR_TEST);
}

void PreviewPass::build_next_part(const Frame& frame, const MeshTables& tables, Materials& materials) {
    const size_t built = parts_.size() * preview_faces_per_frame;
    if (built >= mesh_->faces.size()) {
        return;
    }
    ObjectMesh& part = parts_.emplace_back();
    const std::span<const PreviewFace> rest = std::span(mesh_->faces).subspan(built);
    for (const PreviewFace& face : rest.first(std::min(rest.size(), preview_faces_per_frame))) {
        add_preview_face({part, frame.view, tables, materials}, face);
    }
    part.upload(GL_STATIC_DRAW);
}

void PreviewPass::resize(glm::ivec2 size) {
    if (size != depth_.size()) {
        depth_.allocate(size);
        colour_.resize(size);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
    }
}

void PreviewPass::draw_copies(const Frame& frame) const {
    const BlockPreview& preview = frame.input.aids.preview;
    constexpr std::array<float, 4> nothing{};
    colour_.draw_into();
    gl::set_state({.depth_test = true, .cull_back_faces = true});
    glDepthRange(0, 1);
    glClearBufferfv(GL_COLOR, 0, nothing.data());
    glClear(GL_DEPTH_BUFFER_BIT);

    const gl::Program& program = frame.shaders.use(Shader::preview);
    program.set("u_window_size", glm::vec2(frame.targets.window_size()));
    program.set("u_opacities", glm::vec2(preview.opacity, preview.hidden_opacity));
    program.set("u_is_refused", preview.is_refused ? 1 : 0);
    for (const BlockPos corner : preview.corners) {
        program.set("u_projection", glm::translate(frame.view.whole_projection(), frame.view.corner_of(corner)));
        for (const ObjectMesh& part : parts_) {
            part.draw();
        }
    }
}

} // namespace farvox::client
