// Everything that one frame shows. The renderer keeps none of it past the call.
#pragma once

#include "client/render/building_aids.hpp"
#include "client/render/camera.hpp"
#include "client/render/debug_lines.hpp"
#include "common/entity/entity_kind.hpp"
#include "common/entity/model_asset.hpp"
#include "common/entity/model_pose.hpp"
#include "common/voxel/block_state.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace farvox::client {

struct SceneFrame;

// The light at a thing, as Scene::light_at gives it: sky, red, green and blue, in nibbles from the lowest up.
struct ThingLight {
    uint16_t packed = max_light;
};

// A block as it looks in the world, or a picture given some thickness.
struct ItemLook {
    StateId state = air;
    std::string_view icon; // a picture in assets/textures, for an item that is no block; it wins over `state`

    bool empty() const { return state == air && icon.empty(); }
};

// A player, a drop or any other entity, drawn from the model of its kind.
struct DrawnEntity {
    KindId kind = 0;
    glm::dvec3 feet{0};
    float yaw_degrees = 0;
    float pitch_degrees = 0;
    PlayingAnimations animations;
    ItemLook item;
    int item_count = 1; // a stack shows as up to three
    Outfit outfit;
    ThingLight light;
    ModelAssetPtr model; // in place of its kind's; the same for all of a kind in one frame
    bool is_hurt = false;
    float roll_degrees = 0;
};

struct DrawnParticle {
    glm::dvec3 position{0};
    float size = 0;
    Rgb colour;               // it multiplies the grey texels
    std::string_view texture; // empty for a plain square
    bool glows = false;
    ThingLight light;
};

// What the player holds in the first-person view. With no item, the bare arm shows.
struct FirstPersonHand {
    ItemLook item;
    float walk_phase = 0;  // radians; a full turn is two steps
    float walk_amount = 0; // from 0, standing, to 1, a full stride
    float swing = 0;       // the arm's stroke on digging or placing runs from 0 to 1
    Outfit outfit;
    ThingLight light;
};

// The chips that fly from a dug block. Their paths follow from the age alone.
struct DigBurst {
    static constexpr float lifetime_s = 0.8F;

    BlockPos pos;
    StateId state = air;
    float age_s = 0;
    ThingLight light;
};

struct Crack {
    BlockPos pos;
    StateId state = air;
    float progress = 0; // the block breaks at 1
};

struct SignText {
    BlockPos pos;
    StateId state = air;
    std::string_view text; // lines are separated by '\n'
};

struct BlockOutline {
    BlockPos pos;
    StateId state = air; // gives the boxes
};

// What the camera is in.
enum class Medium : uint8_t { open_air, water, lava };

struct DebugOptions {
    bool wireframe = false;
    bool measure = false;                 // fills RenderStats::passes and overdraw, at a small cost
    std::optional<Camera> frozen_frustum; // culls for this camera instead, and outlines its frustum
    const DebugLines* lines = nullptr;
};

struct FrameInput {
    Camera camera;
    glm::ivec2 size{0}; // of the window, in pixels; nothing is drawn while it is empty

    double time_s = 0;       // moves waves, wind and clouds
    float time_of_day = 0.5; // 0 is midnight, 0.25 sunrise, 0.5 noon
    float view_blocks = 8192;
    float detail_blocks = 256; // how far level 0 reaches

    Medium medium = Medium::open_air;
    double liquid_surface_y = 0; // the top of the liquid that the camera is in

    // From Scene::update, and each one must be drawn exactly once. Without one there is only sky.
    const SceneFrame* scene = nullptr;

    std::span<const DrawnEntity> entities;
    std::span<const DigBurst> dig_bursts;
    std::span<const DrawnParticle> particles;
    std::span<const Crack> cracks;
    std::span<const SignText> signs; // the nearest limits::drawn_signs are drawn
    std::optional<FirstPersonHand> hand;
    std::optional<BlockOutline> outline;
    BuildingAids aids;

    DebugOptions debug;
};

} // namespace farvox::client
