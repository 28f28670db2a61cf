// What the scene hands to the renderer each frame.
#pragma once

#include "client/mesh/chunk_mesh.hpp"
#include "common/voxel/coords.hpp"

#include <vector>

namespace farvox::client {

// Names a mesh from its upload until it is freed. Ids are small and reused, so they can index an array.
using MeshId = uint32_t;

struct MeshUpload {
    MeshId id = 0;
    ChunkKey key;

    // Never empty. Valid until the scene's next update.
    const ChunkMesh* mesh = nullptr;
};

struct DrawnChunk {
    MeshId id = 0;
    ChunkKey key;

    // Draw the pixels whose screen dither value d, in [0, 1), has dither_from <= d < dither_to. While one level fades
    // into another both are listed, and their intervals add up to the whole.
    float dither_from = 0;
    float dither_to = 1;

    // Bit s: draw QuadRange::skirt + s, because another level lies on that side.
    uint8_t skirts = 0;

    // Behind terrain or sealed underground, as seen from the camera. It may still cast a shadow.
    bool hidden = false;

    bool fading() const { return dither_from > 0 || dither_to < 1; }
};

// Apply it in this order, and every frame's without exception: free, upload, draw.
struct SceneFrame {
    std::vector<MeshId> freed;
    std::vector<MeshUpload> uploads;

    // All around the camera, whatever it looks at, in exact order from near to far: reversed, it is the order for the
    // translucent pass. It names only meshes that have been uploaded.
    std::vector<DrawnChunk> drawn;
};

} // namespace farvox::client
