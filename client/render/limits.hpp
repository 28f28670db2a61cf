// The renderer's bounds on things that lie about or are being dug.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr size_t item_icons = 96; // further ones are drawn plain
constexpr size_t drawn_drops = 256;
constexpr size_t drawn_cracks = 32;

} // namespace farvox::limits
