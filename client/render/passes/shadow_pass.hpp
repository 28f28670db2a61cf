// Depth as the sun or moon sees it, in four cascades from the player's feet to the far mountains.
#pragma once

#include "client/render/objects/entity_meshes.hpp"
#include "client/render/passes/stain_maps.hpp"
#include "client/render/terrain/terrain_meshes.hpp"

namespace farvox::client {

constexpr int cascade_count = 4;

// What casts a shadow, apart from the terrain.
struct ShadowCasters {
    const EntityMeshes& entities;
    const ObjectMesh& particles;
};

// Each cascade covers a sphere around the camera, so turning changes nothing, and it moves by whole texels, so walking
// does not make edges crawl. A cascade is drawn again only when what it shows has changed, the wide ones in turns.
class ShadowPass {
public:
    ShadowPass();

    void draw(const Frame& frame, const TerrainMeshes& terrain, const ShadowCasters& objects);

    // Frees the maps, and has the lighting see no shadow.
    void release();

    size_t bytes() const { return maps_.bytes() + stains_.bytes(); }

private:
    struct Cascade {
        glm::dvec3 centre{0};
        glm::mat3 axes{1}; // the third points at the light
        float radius = 0;  // zero until it is drawn
        uint64_t terrain_signature = 0;
        bool has_objects = false;
        bool has_glass = false;

        // From the camera's position to clip space.
        glm::mat4 projection(const CameraView& view) const;
    };

    Cascade follow_camera(const Frame& frame, int index) const;
    bool is_due(int index, const Cascade& wanted) const;
    void gather(const Frame& frame, const TerrainMeshes& terrain, int index);
    void draw_cascade(const Frame& frame, const TerrainMeshes& terrain, const ShadowCasters& objects, int index);
    void upload_uniforms(const CameraView& view);

    gl::Texture maps_{gl::Unit::shadow_maps, GL_TEXTURE_2D_ARRAY, gl::depth16, gl::bilinear};
    gl::Framebuffer framebuffer_;
    gl::Buffer uniforms_;
    std::array<Cascade, cascade_count> cascades_;
    MultiDraw solid_;
    MultiDraw cutout_;
    MultiDraw glass_;
    StainMaps stains_;
    uint64_t frames_ = 0;
};

} // namespace farvox::client
