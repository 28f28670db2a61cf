// Makes an entity's model from a glTF scene.
#pragma once

#include "common/entity/model_asset.hpp"
#include "server/media/gltf_scene.hpp"

namespace farvox::server {

struct CreatureRig {
    float scale = 1;
    std::string head;     // the group that nods with the gaze, if there is one of this name
    std::string hand;     // the group at whose pivot an item is held, likewise
    float walk_speed = 1; // at which "walk" plays as fast as it was made
};

// The first node of that name, in any letter case.
std::optional<size_t> find_group(const GltfScene& scene, const std::string& name);

// Only the groups that move become parts. Everything else is merged into the part that it moves with, so a part is one
// draw call however many cubes it has. What this gives, decode_model takes.
Result<ModelAsset> make_creature_model(const GltfScene& scene, const CreatureRig& rig);

} // namespace farvox::server
