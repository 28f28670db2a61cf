#include "client/render/passes/stain_maps.hpp"

#include <algorithm>

namespace farvox::client {

void StainMaps::draw(const Frame& frame, const TerrainMeshes& terrain, const MultiDraw& glass, int cascade,
                     const glm::mat4& projection) {
    const glm::ivec2 size(std::min(frame.settings.shadow_map_size, gl::driver_limit(GL_MAX_TEXTURE_SIZE)) / 2);
    if (size != maps_.size()) {
        maps_.allocate(size, nullptr, stained_cascade_count);
    }

    constexpr std::array<float, 4> clear_and_far{1, 1, 1, 1};
    gl::draw_into(framebuffer_.name(), size);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, maps_.name(), 0, cascade);
    glClearBufferfv(GL_COLOR, 0, clear_and_far.data());

    gl::set_state({.cull_back_faces = true, .blend = gl::Blend::least});
    frame.shaders.use(Shader::stain).set("u_cascade", cascade);
    terrain.draw(frame, glass, Shader::stain, projection);
    frame.stats.shadow_quads += glass.quads();
}

} // namespace farvox::client
