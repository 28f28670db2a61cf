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

// Within the block's cell.
Extent extent_of(const Box& box);

// The rim of a picture takes many triangles, and shows only from near.
enum class IconRim : bool { left_out, drawn };

// One unit wide and centred in its own space. A picture faces +Z.
void add_item(const ShapeContext& context, const glm::mat4& place, const ItemLook& item, ThingLight light, IconRim rim);

void add_dig_burst(const ShapeContext& context, const DigBurst& burst);

// In its mesh's own space.
void add_preview_face(const ShapeContext& context, const PreviewFace& face);

void add_outline(const ShapeContext& context, const BlockOutline& outline);

// A skin around the block, for shaders/cracks.frag.
void add_crack(ObjectMesh& mesh, const CameraView& view, const Crack& crack, const BlockState& state);

} // namespace farvox::client
