// Blocks that are not there yet, translucent over the finished picture.
//
// They are drawn opaque into a target with a depth buffer of its own, so that they hide each other as real blocks do,
// and that is then blended over the window. Both steps touch only the part of the window that the blocks can cover.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/objects/object_mesh.hpp"

namespace farvox::client {

class PreviewPass {
public:
    // The frame must have a preview.
    void draw(const Frame& frame, const MeshTables& tables, Materials& materials);

    void release() {
        mesh_.reset();
        parts_.clear();
    }

    size_t bytes() const { return colour_.texture().bytes() + depth_.bytes(); }

private:
    void build_next_part(const Frame& frame, const MeshTables& tables, Materials& materials);
    void resize(glm::ivec2 size);
    void draw_copies(const Frame& frame) const;

    PreviewMeshPtr mesh_;
    std::vector<ObjectMesh> parts_; // of mesh_, as far as it has been built
    gl::Target colour_{gl::Unit::source, gl::rgba8, {}};
    gl::Texture depth_{gl::Unit::source, GL_TEXTURE_2D, gl::depth32f};
};

} // namespace farvox::client
