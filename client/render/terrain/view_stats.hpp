// Figures about the terrain in the frustum: how much of it is hidden, and how large its far cells look.
#pragma once

#include "client/render/terrain/terrain_meshes.hpp"

namespace farvox::client {

// Fills those fields of the frame's RenderStats.
void measure_view(const Frame& frame, const TerrainMeshes& terrain);

} // namespace farvox::client
