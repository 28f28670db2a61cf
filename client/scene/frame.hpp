// What the scene hands to the renderer each frame.
#pragma once

#include "client/mesh/chunk_mesh.hpp"
#include "common/voxel/coords.hpp"

#include <optional>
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

// A dark wall across whatever is open underground where level 0 ends, since far levels have no caves.
struct CaveEnd {
    BlockPos corner;        // its lowest block, just inside the column
    Face side = Face::west; // of the column
    int32_t width = 0;
    int32_t height = 0;
};

// Apply it in this order, and every frame's without exception: free, upload, draw.
struct SceneFrame {
    std::vector<MeshId> freed;
    std::vector<MeshUpload> uploads;

    // All around the camera, whatever it looks at, in exact order from near to far: reversed, it is the order for the
    // translucent pass. It names only meshes that have been uploaded.
    std::vector<DrawnChunk> drawn;
    std::vector<CaveEnd> cave_ends;

    // While the view has holes, as on joining: the radius at which the land must have faded out for none to show.
    std::optional<float> whole_blocks;

    // From 0 under the sky to 1 where none of its light reaches the eye.
    float shelter = 0;
};

} // namespace farvox::client
