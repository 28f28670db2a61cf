// The bounds on what `export` writes.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr int64_t export_cells = 67'108'864;  // 512 by 256 by 512
constexpr int32_t export_side_blocks = 32767; // as Luanti and WorldEdit take them
constexpr size_t export_faces = 2'000'000;    // of a glTF model, at 152 bytes each

} // namespace farvox::limits
