// Writes the tools' pictures.
#pragma once

#include "common/asset/pixels.hpp"
#include "common/base/files.hpp"
#include "common/voxel/block_state.hpp"

#include <glm/vec2.hpp>

namespace farvox::server {

Result<std::string> encode_png(const Image& image);

Result<> write_png(const Path& path, glm::ivec2 size, std::span<const Rgb> pixels);

} // namespace farvox::server
