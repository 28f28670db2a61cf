// Opaque and cut-out terrain into the G-buffer, from near to far.
#pragma once

#include "client/render/terrain/terrain_meshes.hpp"

namespace farvox::client {

// Binds the G-buffer and fills it with sky.
void clear_gbuffer(const Frame& frame);

class TerrainPass {
public:
    void draw(const Frame& frame, const TerrainMeshes& terrain);

private:
    // One list for each shader, so that only the quads that need a texture or a discard pay for it.
    struct Lists {
        MultiDraw solid;
        MultiDraw solid_fading;
        MultiDraw cutout;
        MultiDraw distant;
        MultiDraw distant_fading;
    };

    static size_t gather(const Frame& frame, const ShownChunk& chunk, Lists& lists);
    static void draw_slice(const Frame& frame, const TerrainMeshes& terrain, DepthSlice slice, Lists& lists);

    std::array<Lists, depth_slices.size()> slices_;
};

} // namespace farvox::client
