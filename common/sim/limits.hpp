// The bounds on crafting, and on what items say of themselves.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr size_t craft_parts = 16; // the recipes that one request makes before its own
constexpr int craft_depth = 4;     // of parts for parts
constexpr size_t item_about_bytes = 160;

} // namespace farvox::limits
