#include "client/render/passes/translucent_pass.hpp"

#include <ranges>

namespace farvox::client {

void TranslucentPass::draw(const Frame& frame, TerrainMeshes& terrain) {
    reflected_.resize(frame.settings.reflections ? (frame.targets.size() + 1) / 2 : glm::ivec2(0));
    gather(frame, terrain);
    if (far_water_.empty() && mixed_.empty()) {
        return;
    }
    if (frame.settings.reflections) {
        copy_lit_picture(frame);
    }

    // From inside, a liquid shows the backs of its faces.
    const bool in_air = frame.input.medium == Medium::open_air;
    const glm::mat4 projection = frame.view.whole_projection();
    frame.targets.draw_into_lit();
    gl::set_state({.cull_back_faces = in_air, .blend = gl::Blend::filter});
    terrain.draw(frame, far_water_, in_air ? Shader::water : Shader::translucent_in_liquid, projection);
    terrain.draw(frame, mixed_, in_air ? Shader::translucent : Shader::translucent_in_liquid, projection);
}

void TranslucentPass::gather(const Frame& frame, TerrainMeshes& terrain) {
    far_water_.clear();
    mixed_.clear();
    const std::span<const ShownChunk> shown = terrain.shown();
    for (const ShownChunk& chunk : std::views::reverse(shown)) {
        const uint32_t quads = chunk.layout->count(QuadRange::translucent);
        if (quads == 0 || !chunk.in_view(frame)) {
            continue;
        }
        terrain.sort_translucent(chunk, frame.view.position());
        chunk.add_range(chunk.layout->needs_sorting || !mixed_.empty() ? mixed_ : far_water_, QuadRange::translucent);
        frame.stats.quads_per_level[chunk.drawn->key.level] += quads;
    }
}

// Water reflects the lit picture while it draws into it, which GL allows only through a copy.
void TranslucentPass::copy_lit_picture(const Frame& frame) {
    const glm::ivec2 from = frame.targets.size();
    const glm::ivec2 to = reflected_.texture().size();
    frame.targets.draw_into_lit();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, reflected_.framebuffer());
    glBlitFramebuffer(0, 0, from.x, from.y, 0, 0, to.x, to.y, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    reflected_.texture().bind();
}

} // namespace farvox::client
