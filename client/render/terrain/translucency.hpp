// What a chunk's translucent quads are, so that the passes for glass run only where there is some.
#pragma once

#include "client/mesh/chunk_mesh.hpp"
#include "common/voxel/block_registry.hpp"

namespace farvox::client {

// Glass is whatever is translucent and no liquid.
struct Translucency {
    bool has_glass = false;
    bool has_wet_glass = false; // a liquid touches some of it
};

Translucency translucency_of(const ChunkMesh& mesh, const BlockRegistry& blocks);

} // namespace farvox::client
