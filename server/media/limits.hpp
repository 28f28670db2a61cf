// The bounds on a glTF file, beside those on the model that is made of it.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t gltf_nesting = 32;
constexpr size_t gltf_nodes = 2048;
constexpr size_t gltf_images = 16;
constexpr size_t gltf_linked_bytes = 16 * mib; // of the files beside it that it names
constexpr size_t gltf_numbers = 4'000'000;     // that are read from its buffers

} // namespace farvox::limits
