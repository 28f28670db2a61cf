// Writes the pictures of the tools and of the web map.
#pragma once

#include "common/asset/pixels.hpp"
#include "common/base/files.hpp"
#include "common/voxel/block_state.hpp"

#include <glm/vec2.hpp>

namespace farvox::server {

Result<std::string> encode_png(const Image& image);

std::string encode_png(glm::ivec2 size, std::span<const Rgb> pixels);

Result<> write_png(const Path& path, glm::ivec2 size, std::span<const Rgb> pixels);

} // namespace farvox::server
