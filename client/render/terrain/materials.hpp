// How one world's blocks look: the texture array, and the tables that the terrain's shaders index.
#pragma once

#include "client/mesh/mesh_tables.hpp"
#include "client/render/gl/objects.hpp"
#include "common/textures/texture_set.hpp"

namespace farvox::client {

class Materials {
public:
    // Near white, for things that bring their own colour.
    static constexpr int plain_layer = 0;

    Materials(const MeshTables& tables, TextureSetPtr pictures);

    // Paints every layer again. Their numbers stay.
    void set_pictures(const BlockRegistry& blocks, TextureSetPtr pictures);
    const TextureSetPtr& pictures() const { return pictures_; }

    // The layer for a face that is drawn with the alpha test.
    int cutout_layer(StateId state, Face face) const;

    // The layer of an item's picture, which is loaded on its first use.
    int icon_layer(std::string_view name);

    void set_smooth(bool smooth);
    size_t bytes() const;

private:
    // One texel for each face of each state; shaders/lib/material.glsl reads it.
    struct FaceTexel {
        uint32_t layers_and_flags = 0;
        uint32_t distant_colour = 0;
    };

    class LayerSet;

    void add_state(const BlockState& state, LayerSet& layers);
    void upload_icon(const std::string& name, int layer);
    void upload_tints(std::span<const TintColours> tints);
    void upload_model_faces(std::span<const ModelFace> faces);

    TextureSetPtr pictures_;
    std::vector<FaceTexel> faces_;
    std::map<std::string, int, std::less<>> icon_layers_;
    int first_icon_layer_ = 0;
    gl::Texture textures_{gl::Unit::block_textures, GL_TEXTURE_2D_ARRAY, gl::rgba8};
    gl::BufferTexture face_table_{gl::Unit::materials, GL_RG32UI};
    gl::BufferTexture tint_table_{gl::Unit::tints, GL_R32UI};
    gl::BufferTexture model_table_{gl::Unit::model_faces, GL_RGBA32UI};
};

} // namespace farvox::client
