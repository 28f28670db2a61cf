// What decides the look of one set of faces. Only faces that look the same merge.
#pragma once

#include "client/mesh/light_steps.hpp"
#include "client/mesh/mesh_tables.hpp"
#include "client/mesh/occluders.hpp"

namespace farvox::client {

// The light in and around a chunk.
struct ChunkLight {
    LightField field{};
    LightSteps steps;
    ClosedSides closed;
};

// A column's tints, and the cells whose tint is not that of the cell before them.
struct ChunkTints {
    const TintMap* map = nullptr;
    SliceBits steps_along_x{};
    SliceBits steps_along_z{};
    bool has_steps = false;
};

struct FaceStyle {
    const MeshTables* tables = nullptr;
    const Occluders* occluders = nullptr; // null for no ambient occlusion
    const ChunkLight* light = nullptr;    // null for full sky light
    const ChunkTints* tints = nullptr;    // null for the first biome's colours
    bool smooth_light = false;
    std::optional<StateId> only_state; // if all the faces are known to be of one
    bool merges = true;
};

} // namespace farvox::client
