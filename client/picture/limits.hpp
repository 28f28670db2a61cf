// The bounds of pictures that are drawn without a GPU.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr int picture_side = 2048;
constexpr int picture_panes = 3;                 // of glass and water behind each other; further ones are left out
constexpr size_t picture_figures = 4096;         // entities and players
constexpr size_t picture_texels = 1 << 25;       // of all textures; further ones are plain white
constexpr size_t picture_face_bytes = 256 * mib; // that one bot keeps between pictures

} // namespace farvox::limits
