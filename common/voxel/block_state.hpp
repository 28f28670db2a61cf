// A block state, with all that a client needs in order to collide with it, light it and draw it.
#pragma once

#include "common/base/shared.hpp"
#include "common/voxel/block_model.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farvox {

namespace limits {

constexpr size_t block_properties = 8;
constexpr size_t container_slots = 54;
constexpr size_t join_groups = 8; // of one block

} // namespace limits

// What a cell holds. The numbers belong to one world; only air is the same everywhere.
using StateId = uint16_t;

constexpr StateId air = 0;

// The numbers of these enumerations go over the wire: add to their ends only.

enum class Shape : uint8_t {
    none,   // air
    cube,   // fills its cell
    model,  // made of the quads of its `model`, or else of its `boxes`: slabs, stairs, torches, signs
    cross,  // two crossed quads: plants
    liquid, // fills its cell, up to the top of its box where there is no liquid above
};

enum class Look : uint8_t { invisible, opaque, cutout, translucent };

// Which of the biome's colours multiplies the texture.
enum class Tint : uint8_t { none, grass, foliage, water };

// What a block sounds like.
enum class Material : uint8_t { stone, soil, sand, wood, plant, glass, snow, liquid, metal, cloth };

// A kind of tool. The block files name the kinds, which are numbered from 1.
enum class Tool : uint8_t { none };

// What sets a property when a player places a block.
enum class PlacedBy : uint8_t {
    heading, // north, east, south or west, as the player looks; but see BlockState::faces_player
    height,  // top for a click high on a side or on an underside, and otherwise bottom
    axis,    // x, y or z: that of the face that was clicked
    mount,   // floor or ceiling; for a click on a side, wall or else the direction in which that wall lies
    hand,    // left or right: the half of the cell that was clicked, as the player sees it
    player,  // true
};

struct Rgb {
    uint8_t r = 0;
    uint8_t g = 0;
    uint8_t b = 0;

    bool operator==(const Rgb&) const = default;
};

constexpr int max_light = 15;

struct PlacedProperty {
    std::string name;
    PlacedBy rule = PlacedBy::heading;

    bool operator==(const PlacedProperty&) const = default;
};

// The other part of a block of two cells. Its state names this one in turn.
struct OtherPart {
    Face side = Face::up;
    StateId state = air;
    bool is_main = false; // the other part is the one that a player places, and that counts as the item

    bool operator==(const OtherPart&) const = default;
};

// Bit n stands for the Face n.
using FaceMask = uint8_t;

constexpr FaceMask face_bit(Face face) {
    return static_cast<FaceMask>(1U << static_cast<unsigned>(face));
}

constexpr FaceMask wall_sides =
    face_bit(Face::west) | face_bit(Face::east) | face_bit(Face::north) | face_bit(Face::south);

// The names of assets. An empty one leaves the choice to the block's material.
struct BlockEffects {
    std::string dig_sound;
    std::string place_sound;
    std::string step_sound;
    std::string particles;

    bool operator==(const BlockEffects&) const = default;
};

struct BlockState {
    std::string name;    // "oak_stairs"
    std::string text;    // "oak_stairs[facing=north,half=bottom]", or the name alone where there are no properties
    std::string implied; // "lit=false": the properties that `text` leaves out, because they have their first value

    Shape shape = Shape::cube;
    Look look = Look::opaque;
    std::vector<Box> boxes;     // what is aimed at; a cube has one
    std::vector<Box> collision; // what bodies hit, where that is not `boxes`
    Shared<BlockModel> model;   // what is drawn, where that is not `boxes`

    std::array<std::string, face_count> textures; // by Face: the names of files in assets/textures, without ".png"
    std::vector<std::string> model_textures;      // further ones that its model wears
    Tint tint = Tint::none;
    Rgb colour; // seen from above and afar, before the tint
    Rgb light;  // given off, each part from 0 to max_light

    bool is_default = true;   // the state that the name alone stands for
    bool solid = true;        // stops bodies
    bool blocks_sky = true;   // counts towards its column's sky height
    bool replaceable = false; // placing a block may overwrite it
    bool placeable = true;    // players may place it
    bool sways = false;       // moves in the wind
    bool holds_text = false;  // a sign; the text is on the side that its `facing` property names

    Material material = Material::stone;
    bool climbable = false;
    uint8_t harm = 0;       // health a second that a body inside it loses
    uint16_t dig_ms = 1000; // in survival, by hand
    Tool tool = Tool::none; // the kind that digs it faster
    uint8_t tier = 0;       // if above 0, it drops something only for `tool` of this tier or better
    uint8_t item_count = 1; // how many of its item it takes and gives: two for a double slab
    std::string liquid;     // the block whose source fills the rest of its cell, if any
    Shared<BlockEffects> effects;

    // Of the default state only: see BlockRegistry::definition().
    std::string category;           // where the picker lists it
    std::string family;             // what the picker groups it with
    std::vector<std::string> joins; // it joins, or makes corners with, the blocks that share one of these groups

    // Placing.
    std::vector<PlacedProperty> placed_properties; // of the default state only
    bool faces_player = false; // its heading is out of the side that was clicked, or else towards the player
    std::optional<OtherPart> other_part;
    FaceMask supports = 0;       // it drops when the last solid block on these sides goes; none if it needs no support
    bool holds_own_kind = false; // above and below it, it supports another of its name, as a solid block would
    FaceMask join_sides = wall_sides; // on which others may join it
    std::string merges_to;            // "half=both": what changes when one more of its item is placed into it

    // Using it does all of these that it has.
    StateId toggled = air; // what it turns into, or air
    uint8_t slots = 0;     // of its container, which opens
    std::string behaviour; // what the server runs
    std::string station;   // the recipes of this station can be made within reach of it
    uint8_t seat = 0;      // the height in sixteenths at which it seats a player, or 0

    // Another state has the same text. A world keeps such a number for a state whose property was taken away, so that
    // its blocks are themselves again when the property returns.
    bool is_alias = false;

    bool is_usable() const { return toggled != air || slots > 0 || !behaviour.empty() || !station.empty() || seat > 0; }

    // None unless it is solid.
    std::span<const Box> collision_boxes() const {
        return solid ? std::span(collision.empty() ? boxes : collision) : std::span<const Box>();
    }

    // A liquid, or a block that stands in one.
    bool is_wet() const { return shape == Shape::liquid || !liquid.empty(); }

    // Whether it is worth a whole cell from afar: a slab or a door is, and a fence, a carpet or a plant is not.
    bool has_bulk() const;

    // Slots 0 to 5 are the faces', and model_textures follow.
    const std::string& texture(size_t slot) const {
        return slot < face_count ? textures[slot] : model_textures[slot - face_count];
    }

    // The top of a door, say: it makes no sound and is no item of its own.
    bool is_second_part() const { return other_part && other_part->is_main; }

    // Hides the faces that touch it, and stops light.
    bool is_opaque_cube() const { return shape == Shape::cube && look == Look::opaque; }

    // The value of a property, or nothing if the block has none of that name.
    std::string_view property(std::string_view key) const;

    bool operator==(const BlockState&) const = default;
};

// Of a player's figure.
struct Outfit {
    Rgb skin{224, 172, 132};
    Rgb hair{74, 50, 34};
    Rgb shirt{46, 124, 190};
    Rgb trousers{58, 62, 92};

    bool operator==(const Outfit&) const = default;
};

enum class Precipitation : uint8_t { rain, snow, none };

struct Biome {
    std::string name;
    Rgb grass;
    Rgb foliage;
    Rgb water;
    Precipitation precipitation = Precipitation::rain;
    uint8_t fog = 0; // how thick it gets in the lowlands, up to 255

    bool operator==(const Biome&) const = default;
};

// "west", "east", "down", "up", "north" or "south".
std::string_view name_of(Face face);

} // namespace farvox
