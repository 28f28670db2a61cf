// The shapes of the things that are not terrain.
#pragma once

#include "client/render/frame/camera_view.hpp"
#include "client/render/objects/object_mesh.hpp"

namespace farvox {

struct ShapeContext {
    ObjectMesh& mesh;
    const CameraView& view;
    const MeshTables& tables;
    const Materials& materials;
};

// A block as it looks in the world, from 0 to 1 in its own space.
void add_block(const ShapeContext& context, const glm::mat4& place, StateId state, ThingLight light);

void add_dig_burst(const ShapeContext& context, const DigBurst& burst);
void add_outline(const ShapeContext& context, const BlockOutline& outline);

} // namespace farvox
