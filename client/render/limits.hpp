// The renderer's bounds on entities, items and blocks that are being dug.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr size_t item_icons = 256;   // further ones are drawn plain
constexpr size_t item_meshes = 1024; // past this, all are made anew
constexpr size_t drawn_entities = 2048;
constexpr size_t moving_lights = 6; // the nearest
constexpr size_t drawn_cracks = 32;

} // namespace farvox::limits
