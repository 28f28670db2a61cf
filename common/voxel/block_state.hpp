// A block state, with all that a client needs in order to collide with it, light it and draw it.
#pragma once

#include "common/voxel/coords.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace farvox {

// What a cell holds. The numbers belong to one world; only air is the same everywhere.
using StateId = uint16_t;

constexpr StateId air = 0;

// The numbers of these enumerations go over the wire: add to their ends only.

enum class Shape : uint8_t {
    none,   // air
    cube,   // fills its cell
    model,  // made of `boxes`: slabs, stairs, torches, signs
    cross,  // two crossed quads: plants
    liquid, // fills its cell, up to the top of its box where there is no liquid above
};

enum class Look : uint8_t { invisible, opaque, cutout, translucent };

// Which of the biome's colours multiplies the texture.
enum class Tint : uint8_t { none, grass, foliage, water };

// What a block sounds like.
enum class Material : uint8_t { stone, soil, sand, wood, plant, glass, snow, liquid };

enum class Tool : uint8_t { none, pickaxe, axe, shovel };

// What using a block does. A door is two blocks, with the properties `half` and `open` (false or true).
enum class Use : uint8_t { none, door, chest, furnace, bed };

struct Rgb {
    uint8_t r = 0;
    uint8_t g = 0;
    uint8_t b = 0;

    bool operator==(const Rgb&) const = default;
};

constexpr int box_units = 16;
constexpr int max_light = 15;

// A part of a cell in sixteenths, as X, Y and Z.
struct Box {
    std::array<uint8_t, 3> min{0, 0, 0};
    std::array<uint8_t, 3> max{box_units, box_units, box_units};

    bool operator==(const Box&) const = default;
};

struct BlockState {
    std::string name; // "oak_stairs"
    std::string text; // "oak_stairs[facing=north,half=bottom]", or the name alone where there are no properties

    Shape shape = Shape::cube;
    Look look = Look::opaque;
    std::vector<Box> boxes; // what is aimed at and, if solid, collided with; a cube has one

    std::array<std::string, face_count> textures; // by Face: the names of files in assets/textures, without ".png"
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
    Use use = Use::none;
    bool climbable = false;
    uint8_t harm = 0;       // health a second that a body inside it loses
    uint16_t dig_ms = 1000; // in survival, by hand
    Tool tool = Tool::none; // the kind that digs it faster
    uint8_t tier = 0;       // if above 0, it drops something only for `tool` of this tier or better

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

struct Biome {
    std::string name;
    Rgb grass;
    Rgb foliage;
    Rgb water;

    bool operator==(const Biome&) const = default;
};

// "west", "east", "down", "up", "north" or "south".
std::string_view name_of(Face face);

} // namespace farvox
