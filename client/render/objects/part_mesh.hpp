// The mesh of one part of a model, and the texture of the grains on its boxes.
#pragma once

#include "client/render/objects/instanced_mesh.hpp"

namespace farvox::client {

// In the colours of one of the model's coats. Small boxes are its details, unless they glow.
void build_part_mesh(InstancedMesh& target, const EntityModel& model, const ModelPart& part, size_t coat);

// One grain below the other, at half its value.
gl::Texture make_grain_texture();

} // namespace farvox::client
