// Writes surfaces as one glTF 2.0 file that holds its textures too.
#pragma once

#include "server/exporting/box_mesh.hpp"

namespace farvox::server {

enum class GltfForm : bool { text, binary }; // .gltf and .glb

struct ExportedScene {
    std::string name;
    std::vector<ExportedSurface> surfaces; // at least one
    std::span<const Asset> assets;         // a Content's
    std::vector<Biome> biomes;
};

// One mesh, with a material for each surface. A block is a metre, and the box's lowest corner is the origin.
Result<std::string> write_gltf(ExportedScene scene, GltfForm form);

} // namespace farvox::server
