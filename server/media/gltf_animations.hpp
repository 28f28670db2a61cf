// Reads a glTF file's animations. Private to this module.
#pragma once

#include "server/media/gltf_file.hpp"

namespace farvox::server {

// `places` gives each of the file's nodes its place in the scene, if it is in it.
Result<std::vector<SceneAnimation>> read_animations(GltfFile& file, std::span<const std::optional<size_t>> places);

} // namespace farvox::server
