// Finds and reads the glTF file in a mod's models/ that a value names.
#pragma once

#include "server/content/data_file.hpp"
#include "server/media/gltf_scene.hpp"

namespace farvox::server {

struct ModelFile {
    std::string name; // what messages call it
    GltfScene scene;
};

// Nothing after a mistake, which it notes in the value. The file reaches only files of its own mod.
std::optional<ModelFile> read_model_file(const DataValue& name);

} // namespace farvox::server
