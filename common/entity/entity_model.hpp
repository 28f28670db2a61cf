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

// The pattern of light and dark on a box.
enum class Grain : uint8_t { none, fur, wool, feathers, scales, bark, stone, cloth, skin, metal };

struct ModelBox {
    glm::vec3 low{0}; // from the pivot of its part
    glm::vec3 high{0};
    Rgb colour;
    Dye dye = Dye::none;
    uint8_t coat_colour = 0; // counted from 1: the colour of the entity's coat that it takes in place of its own
    float shade = 1;         // multiplies whichever colour it has
    Grain grain = Grain::none;
    bool glows = false;
    Face tapered = Face::up; // this side is shrunk towards its middle
    glm::vec2 taper{1};      // to these shares of its two axes, in the order X, Y, Z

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
// The rest are pictures with a grip of their own, which a model with no place for them holds as it does an `icon`.
enum class ItemForm : uint8_t { none, block, slender, icon, small, pole, bow, shield };

// A bit for each of a model's `options`.
using ModelOptions = uint32_t;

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
    float follows_yaw = 0;      // the share of the head's sideways turn that it makes
    float young_scale = 1;      // on top of `scale`, when the entity is at half its size or less
    ModelOptions needs = 0;     // it shows only with all of these
    ModelOptions hidden_by = 0; // and with none of these

    bool shows_with(ModelOptions shown) const { return (needs & ~shown) == 0 && (hidden_by & shown) == 0; }

    bool operator==(const ModelPart&) const = default;
};

// The keyframes of one part. Rotations and offsets add to the part's own, and scales multiply its own.
struct AnimationChannel {
    uint8_t part = 0;
    bool smooth = true; // eases into each keyframe, where otherwise it moves at an even pace
    std::vector<glm::vec3> rotations;
    std::vector<glm::vec3> offsets;
    std::vector<glm::vec3> scales;
    std::vector<float> times; // rising from 0 to 1, for the lists that are as long; others are spread evenly
    float phase = 0;          // the share of a loop by which it comes late
    uint8_t repeats = 1;      // loops in the animation's length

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
    float length = 1; // in seconds, or for "walk" and "run" in blocks covered
    std::vector<AnimationChannel> channels;
    std::vector<AnimationTrack> tracks;
    float pace = 1.5F; // of "walk" and "run": it has its full weight at this many lengths a second

    bool operator==(const Animation&) const = default;
};

// One of the palettes of a model. All have as many colours.
struct Coat {
    std::string name;
    std::vector<Rgb> colours;

    bool operator==(const Coat&) const = default;
};

// One in the catalogue has boxes and channels. One that travels as an asset has triangles and tracks.
struct EntityModel {
    std::vector<ModelPart> parts;
    std::vector<Animation> animations;
    std::vector<Coat> coats;          // the first is the usual one
    std::vector<std::string> options; // the names by which optional parts are shown
    ModelOptions usual_options = 0;

    // 0 for a name that it lacks.
    ModelOptions option(std::string_view name) const {
        const auto found = std::ranges::find(options, name);
        return found == options.end() ? 0 : 1U << static_cast<uint32_t>(found - options.begin());
    }

    std::optional<uint8_t> find_coat(std::string_view name) const {
        const auto found = std::ranges::find(coats, name, &Coat::name);
        return found == coats.end() ? std::nullopt : std::optional(static_cast<uint8_t>(found - coats.begin()));
    }

    std::optional<uint8_t> find_animation(std::string_view name) const {
        const auto found = std::ranges::find(animations, name, &Animation::name);
        return found == animations.end() ? std::nullopt
                                         : std::optional(static_cast<uint8_t>(found - animations.begin()));
    }

    bool operator==(const EntityModel&) const = default;
};

} // namespace farvox
