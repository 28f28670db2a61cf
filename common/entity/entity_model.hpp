// How a kind of entity looks: a tree of named parts, and the animations that move them.
#pragma once

#include "common/voxel/block_state.hpp"

#include <glm/vec3.hpp>

#include <optional>
#include <string>
#include <vector>

namespace farvox {

// Which colour of an entity's outfit a box takes in place of its own.
enum class Dye : uint8_t { none, skin, hair, shirt, trousers };

struct ModelBox {
    glm::vec3 low{0}; // from the pivot of its part
    glm::vec3 high{0};
    Rgb colour;
    Dye dye = Dye::none;

    bool operator==(const ModelBox&) const = default;
};

// What an item looks like, which decides how it is held: a solid block, another block such as a torch, or a picture.
enum class ItemForm : uint8_t { none, block, slender, icon };

// Lengths are in blocks. A model stands on the origin and faces -Z. Rotations are in degrees, and turn a part about Z
// first, then Y, then X.
struct ModelPart {
    static constexpr uint8_t no_parent = UINT8_MAX;

    std::string name;
    uint8_t parent = no_parent; // always an earlier part
    glm::vec3 pivot{0};         // from the parent's pivot
    glm::vec3 rotation{0};
    float scale = 1;
    float follows_pitch = 0;         // the share of the gaze's pitch by which it nods
    ItemForm holds = ItemForm::none; // the entity's item, if it has this form, is drawn here, one unit wide
    std::vector<ModelBox> boxes;

    bool operator==(const ModelPart&) const = default;
};

// The keyframes of one part, spread evenly from an animation's start to its end. They add to the part's own values.
struct AnimationChannel {
    uint8_t part = 0;
    bool smooth = true; // eases into each keyframe, where otherwise it moves at an even pace
    std::vector<glm::vec3> rotations;
    std::vector<glm::vec3> offsets;

    bool operator==(const AnimationChannel&) const = default;
};

struct Animation {
    std::string name;
    float length = 1; // in seconds, or for "walk" in blocks covered
    std::vector<AnimationChannel> channels;

    bool operator==(const Animation&) const = default;
};

struct EntityModel {
    std::vector<ModelPart> parts;
    std::vector<Animation> animations;

    bool operator==(const EntityModel&) const = default;
};

} // namespace farvox
