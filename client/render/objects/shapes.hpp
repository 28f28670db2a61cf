// The shapes of the things that are not terrain.
#pragma once

#include "client/render/frame/camera_view.hpp"
#include "client/render/objects/object_mesh.hpp"

namespace farvox::client {

// Text and cracks lie this far off their block, to win the depth test.
constexpr float decal_lift_blocks = 0.004F;

struct ShapeContext {
    ObjectMesh& mesh;
    const CameraView& view;
    const MeshTables& tables;
    Materials& materials;
};

// A block as it looks in the world, or a picture given some thickness.
struct ItemShape {
    StateId state = air;
    std::string_view icon;
    ThingLight light;

    bool empty() const { return state == air && icon.empty(); }
};

// Within the block's cell.
Extent extent_of(const Box& box);

// One unit wide and centred in its own space. A picture faces +Z.
void add_item(const ShapeContext& context, const glm::mat4& place, const ItemShape& item);

void add_drop(const ShapeContext& context, const DroppedItem& drop);
void add_dig_burst(const ShapeContext& context, const DigBurst& burst);
void add_outline(const ShapeContext& context, const BlockOutline& outline);

// A skin around the block, for shaders/cracks.frag.
void add_crack(ObjectMesh& mesh, const CameraView& view, const Crack& crack, const BlockState& state);

} // namespace farvox::client
