// A cheap stand-in for a chunk that is full of translucent faces, such as a checkerboard of glass.
#pragma once

#include "client/mesh/quad.hpp"

#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace farvox::client {

// A chunk with more translucent quads than this is dense. It is four panes from wall to wall, with both their sides.
constexpr uint32_t dense_glass_quads = 8192;

// Of the cube faces that face the eye, only the nearest on each line of cells, and of other quads as many at most.
// That is at most an eighth of what a checkerboard has, and looks from the eye's cell much like the whole.
// `covered` has the sides beyond which more dense glass lies; none of that facing are kept.
void keep_nearest_layer(std::span<const Quad> quads, glm::ivec3 eye_cell, FaceMask covered, std::vector<Quad>& kept);

} // namespace farvox::client
