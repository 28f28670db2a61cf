// The light at the four corners of cells' faces.
#pragma once

#include "client/mesh/face_style.hpp"

#include <span>

namespace farvox::client {

// For faces whose normal lies along `axis`, writes each one's lights as in a Quad. `fronts` holds the padded_index() of
// the cell before each. A corner gets the mean of the cells that touch it and are not dark: solid cells are dark, and
// shading by them is the job of the occlusion.
void find_corner_lights(const ChunkLight& light, std::span<const uint16_t> fronts, int axis, uint64_t* lights);

} // namespace farvox::client
