// Water and glass over the lit picture, from back to front.
#pragma once

#include "client/render/terrain/terrain_meshes.hpp"

#include <vector>

namespace farvox::client {

// The shaders compare depths themselves, because water needs the distance to what lies behind it anyway.
class TranslucentPass {
public:
    void draw(const Frame& frame, TerrainMeshes& terrain);

    void release() { exits_.resize(glm::ivec2(0)); }
    size_t bytes() const { return backdrop_.texture().bytes() + exits_.texture().bytes(); }

private:
    void gather(const Frame& frame, TerrainMeshes& terrain);
    void copy_lit_picture(const Frame& frame);
    void draw_exits(const Frame& frame, const TerrainMeshes& terrain);
    void draw_layers(const Frame& frame, const TerrainMeshes& terrain, bool has_exits);

    std::vector<const ShownChunk*> chunks_; // from far to near
    MultiDraw list_;
    gl::Target backdrop_{gl::Unit::source, gl::rgba16f}; // the lit picture, to mirror and to refract
    gl::Target exits_{gl::Unit::exits, gl::r32f, {}};    // the depth at which each pixel's ray first leaves a liquid
};

} // namespace farvox::client
