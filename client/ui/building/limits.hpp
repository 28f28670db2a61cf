// The bounds on creative's menu.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr size_t search_characters = 48;
constexpr size_t kept_thumbnails = 256; // past this, all are painted anew

} // namespace farvox::limits
