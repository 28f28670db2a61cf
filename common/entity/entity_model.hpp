// How a kind of entity looks: a tree of named parts, and the animations that move them.
#pragma once

#include "common/voxel/block_state.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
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

struct ModelVertex {
    glm::vec3 position{0}; // from the pivot of its part
    glm::vec2 uv{0};       // in the model's texture, from its top left corner

    bool operator==(const ModelVertex&) const = default;
};

// Its corners run counter-clockwise from the side that shows.
struct ModelTriangle {
    std::array<ModelVertex, 3> corners;
    Rgb tint{255, 255, 255};

    bool operator==(const ModelTriangle&) const = default;
};

constexpr glm::quat no_turn(1, 0, 0, 0);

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
    glm::quat turn = no_turn; // comes before `rotation`
    glm::vec3 scale{1};
    float follows_pitch = 0;         // the share of the gaze's pitch by which it nods
    ItemForm holds = ItemForm::none; // the entity's item, if it has this form, is drawn here, one unit wide
    std::vector<ModelBox> boxes;
    std::vector<ModelTriangle> triangles;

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

struct Keyframe {
    float progress = 0; // from 0 to 1
    glm::vec4 value{0}; // X, Y and Z, and for a turn a quaternion's W

    bool operator==(const Keyframe&) const = default;
};

// Keyframes at any times, between which a part moves at an even pace. Like a channel's, they add to its own values.
struct AnimationTrack {
    enum class Target : uint8_t { offset, turn, scale };

    uint8_t part = 0;
    Target target = Target::offset;
    std::vector<Keyframe> keys; // in order, and at least one

    bool operator==(const AnimationTrack&) const = default;
};

struct Animation {
    std::string name;
    float length = 1; // in seconds, or for "walk" in blocks covered
    std::vector<AnimationChannel> channels;
    std::vector<AnimationTrack> tracks;
    float pace = 1.5F; // of "walk": it has its full weight at this many lengths a second

    bool operator==(const Animation&) const = default;
};

// One in the catalogue has boxes and channels. One that travels as an asset has triangles and tracks.
struct EntityModel {
    std::vector<ModelPart> parts;
    std::vector<Animation> animations;

    std::optional<uint8_t> find_animation(std::string_view name) const {
        const auto found = std::ranges::find(animations, name, &Animation::name);
        return found == animations.end() ? std::nullopt
                                         : std::optional(static_cast<uint8_t>(found - animations.begin()));
    }

    bool operator==(const EntityModel&) const = default;
};

} // namespace farvox
