// The colour that glass gives to the sun's or moon's light, for the nearest shadow cascades.
#pragma once

#include "client/render/terrain/terrain_meshes.hpp"

namespace farvox::client {

constexpr int stained_cascade_count = 2;

// A texel holds the least share of each colour that the glass on its ray lets through, and the depth of the first
// glass. The maps take no memory until some glass comes near.
class StainMaps {
public:
    // The cascade's shadow map must be complete, since glass in its shade is left out.
    void draw(const Frame& frame, const TerrainMeshes& terrain, const MultiDraw& glass, int cascade,
              const glm::mat4& projection);

    void release() { maps_.allocate(glm::ivec2(0), nullptr, 0); }
    size_t bytes() const { return maps_.bytes(); }

private:
    gl::Texture maps_{gl::Unit::stains, GL_TEXTURE_2D_ARRAY, gl::rgba8, gl::bilinear};
    gl::Framebuffer framebuffer_;
};

} // namespace farvox::client
