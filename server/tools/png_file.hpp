// Writes the pictures of the tools and of the web map.
#pragma once

#include "common/asset/pixels.hpp"
#include "common/base/files.hpp"
#include "common/voxel/block_state.hpp"

#include <glm/vec2.hpp>

namespace farvox::server {

Result<std::string> encode_png(const Image& image);

std::string encode_png(glm::ivec2 size, std::span<const Rgb> pixels);

// For a tool's --out, before its work. It keeps a slip of the hand from writing over a world's or a mod's own files.
Result<> check_png_name(const Path& path);

Result<> write_png(const Path& path, glm::ivec2 size, std::span<const Rgb> pixels);

} // namespace farvox::server
