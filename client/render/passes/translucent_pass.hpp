// Water and glass over the lit picture, from back to front.
#pragma once

#include "client/render/terrain/terrain_meshes.hpp"

namespace farvox::client {

// The shaders compare depths themselves, because water needs the distance to what lies behind it anyway.
class TranslucentPass {
public:
    void draw(const Frame& frame, TerrainMeshes& terrain);

    size_t bytes() const { return reflected_.texture().bytes(); }

private:
    void gather(const Frame& frame, TerrainMeshes& terrain);
    void copy_lit_picture(const Frame& frame);

    MultiDraw far_water_; // up to the first chunk that holds anything else
    MultiDraw mixed_;
    gl::Target reflected_{gl::Unit::source, gl::rgba16f};
};

} // namespace farvox::client
