// A glTF file as plain nodes, triangles, pictures and animations, with every number and index in it checked.
#pragma once

#include "common/asset/pixels.hpp"
#include "common/entity/entity_model.hpp"

#include <glm/mat4x4.hpp>

#include <functional>

namespace farvox::server {

struct SceneTriangle {
    ModelTriangle shape;         // in its node's space; its coordinates are in its own picture
    std::optional<size_t> image; // nothing for one that has only a colour
};

struct SceneNode {
    std::string name;
    std::optional<size_t> parent; // always an earlier node
    glm::vec3 translation{0};
    glm::quat rotation = no_turn;
    glm::vec3 scale{1};

    // One-sided: a face that can be seen from behind is there twice. Those that are all hole are left out.
    std::vector<SceneTriangle> triangles;

    glm::mat4 transform() const;
};

struct SceneTrack {
    size_t node = 0;
    AnimationTrack::Target target = AnimationTrack::Target::offset;
    std::vector<Keyframe> keys; // in seconds, with values that replace the node's; between them the pace is even
};

struct SceneAnimation {
    std::string name;
    std::vector<SceneTrack> tracks;
};

struct GltfScene {
    std::vector<SceneNode> nodes;
    std::vector<Image> images; // the alpha of each texel is 0 or 255
    std::vector<SceneAnimation> animations;
};

// The bytes of a file that a glTF file names, by the path that it gives; null if there is none.
using LinkedFiles = std::function<const std::string*(const std::string& path)>;

// Of a .gltf or a .glb. It opens no file itself, and is safe on any input. A failure does not name the file.
Result<GltfScene> read_gltf(std::string_view bytes, const LinkedFiles& linked);

// The triangle in the space that `transform` leads to, still counter-clockwise if that mirrors.
ModelTriangle transformed(ModelTriangle triangle, const glm::mat4& transform);

} // namespace farvox::server
