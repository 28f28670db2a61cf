// How one world's blocks look: the texture array, and the tables that the terrain's shaders index.
#pragma once

#include "client/mesh/chunk_mesh.hpp"
#include "client/mesh/mesh_tables.hpp"
#include "client/render/terrain/texture_array.hpp"

namespace farvox::client {

// A state's textures are loaded when it is first drawn, so the first frame pays only for the blocks that are in it.
class Materials {
public:
    static constexpr int plain_layer = TextureArray::plain_layer;

    // `tables` must outlive it.
    Materials(const MeshTables& tables, TextureSetPtr pictures);

    // Paints every layer again. Their numbers stay.
    void set_pictures(TextureSetPtr pictures);
    const TextureSetPtr& pictures() const { return textures_.pictures(); }

    // Before these are drawn.
    void prepare(const ChunkMesh& mesh, int level);

    // The layer for a face that is drawn with the alpha test. `slot` is as BlockState::texture() takes it.
    int cutout_layer(StateId state, size_t slot);

    // The layer of an item's picture.
    int icon_layer(std::string_view name);

    void set_smooth(bool smooth) { textures_.set_smooth(smooth); }
    size_t bytes() const;

private:
    void upload_state(StateId id);
    void upload_tints(std::span<const TintColours> tints);
    void upload_model_faces(std::span<const ModelFace> faces);

    const MeshTables& tables_;
    std::vector<bool> is_prepared_; // by state
    TextureArray textures_;
    gl::BufferTexture state_table_{gl::Unit::materials, GL_RG32UI};
    gl::BufferTexture tint_table_{gl::Unit::tints, GL_R32UI};
    gl::BufferTexture model_table_{gl::Unit::model_faces, GL_RGBA32UI};
};

} // namespace farvox::client
