// Makes a block's model from a glTF scene.
#pragma once

#include "common/voxel/block_model.hpp"
#include "server/media/gltf_scene.hpp"

namespace farvox::server {

struct BlockMesh {
    BlockModel quads;         // their `texture` is a place in `tiles`
    std::vector<Image> tiles; // each of tile_side
    Box bounds;
    bool has_holes = false;
};

// The scene is taken at rest. It must fit the cell with its origin in the middle of the cell's floor, or else at the
// cell's corner, or else in its middle: Blockbench's formats differ in that.
Result<BlockMesh> make_block_mesh(const GltfScene& scene);

} // namespace farvox::server
