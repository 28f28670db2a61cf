// The bounds on what the block files declare.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr size_t property_values = 64;
constexpr size_t block_variants = 64; // with those of its kinds
constexpr size_t tool_kinds = 255;

} // namespace farvox::limits
