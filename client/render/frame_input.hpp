// Everything that one frame shows. The renderer keeps none of it past the call.
#pragma once

#include "client/appearance/immersion.hpp"
#include "client/appearance/item_look.hpp"
#include "client/render/building_aids.hpp"
#include "client/render/camera.hpp"
#include "client/render/debug_lines.hpp"
#include "client/render/weather_view.hpp"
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

// Optional parts that an item shows. In them its two colours take the place of the outfit's shirt and trousers.
struct Garment {
    ModelOptions options = 0;
    Rgb colour;
    Rgb trim;
};

// A player, a drop or any other entity, drawn from the model of its kind.
struct DrawnEntity {
    KindId kind = 0;
    glm::dvec3 feet{0};
    float yaw_degrees = 0;
    float pitch_degrees = 0; // positive lifts its nose
    float roll_degrees = 0;  // positive lifts its right side
    float scale = 1;
    Posture posture;
    PlayingAnimations animations;
    ModelOptions options = 0;
    uint8_t coat = 0; // its place in the model, if that has any
    ItemLook item;
    int item_count = 1; // a stack shows as up to three
    Outfit outfit;
    std::array<Garment, 4> garments{};
    ThingLight light;
    ModelAssetPtr model; // in place of its kind's; the same for all of a kind in one frame
    bool is_hurt = false;
};

// The option of the player's model that hides the body, and shows the parts that they see from their own eyes.
constexpr std::string_view first_person_option = "first_person";

// Those parts are laid out around the eye, for a vertical field of view of 70 degrees.
struct FirstPersonHand {
    DrawnEntity figure; // its place and its yaw are not used
    glm::vec2 shift{0}; // right and up, in the model's blocks
};

// How light from one cell gets round blocks, for each cell of the cube around it.
struct LightReach {
    static constexpr int radius = 12;
    static constexpr int side = 2 * radius + 1;

    struct Cell {
        uint8_t share = 0; // 255, less 17 for each block of the way round; 0 where it never comes
        uint8_t open = 0;  // 255 unless its block stops light
    };

    BlockPos centre;
    std::array<Cell, size_t{side} * side * side> cells{}; // X runs fastest, then Z
};

// Light that moves, such as that of a held torch.
struct MovingLight {
    glm::dvec3 position{0};
    glm::vec3 levels{0}; // red, green and blue, up to max_light
    const LightReach* reach = nullptr;
};

struct DrawnParticle {
    glm::dvec3 position{0};
    float size = 0;
    Rgb colour;               // it multiplies the grey texels
    std::string_view texture; // empty for a plain square
    bool glows = false;
    ThingLight light;
};

// An upright shaft of light.
struct DrawnBeam {
    glm::dvec3 foot{0};
    Rgb colour;
    float height = 0;
    float width = 0;
    float flare = 0; // up to 1: it is wider and brighter
};

// One upright side of a border, between two opposite corners. It shows only near the camera.
struct DrawnBorder {
    glm::dvec3 low{0};
    glm::dvec3 high{0};
    Rgb colour;
    float reach = 0;         // from how far it shows, in blocks
    bool is_barrier = false; // a wall, where a claim's is a line on the ground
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

struct DebugOptions {
    bool wireframe = false;
    bool measure = false;                 // fills RenderStats::passes and overdraw, at a small cost
    std::optional<Camera> frozen_frustum; // culls for this camera instead, and outlines its frustum
    const DebugLines* lines = nullptr;
};

struct FrameInput {
    Camera camera;
    glm::ivec2 size{0}; // of the window, in pixels; nothing is drawn while it is empty

    double time_s = 0;       // moves waves and wind
    float time_of_day = 0.5; // 0 is midnight, 0.25 sunrise, 0.5 noon
    float view_blocks = 8192;
    float detail_blocks = 256; // how far level 0 reaches
    WeatherView weather;

    Medium medium = Medium::open_air;
    double liquid_surface_y = 0; // the top of the liquid that the camera is in

    // From Scene::update, and each one must be drawn exactly once. Without one there is only sky.
    const SceneFrame* scene = nullptr;

    std::span<const DrawnEntity> entities;
    std::span<const MovingLight> lights;
    std::span<const DigBurst> dig_bursts;
    std::span<const DrawnParticle> particles;
    std::span<const DrawnBeam> beams;
    std::span<const DrawnBorder> borders;
    std::span<const Crack> cracks;
    std::span<const SignText> signs; // the nearest limits::drawn_signs are drawn
    std::optional<FirstPersonHand> hand;
    std::optional<BlockOutline> outline;
    BuildingAids aids;

    // Past this many quads of glass, from near to far, the chunks that are full of it show only their nearest layer.
    std::optional<size_t> glass_budget;

    DebugOptions debug;
};

} // namespace farvox::client
