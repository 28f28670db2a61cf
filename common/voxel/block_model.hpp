// The geometry of a block: the boxes that are aimed at and collided with, and the quads that are drawn.
#pragma once

#include "common/voxel/coords.hpp"

#include <span>
#include <vector>

namespace farvox {

namespace limits {

constexpr size_t model_quads = 1024;       // of one state: as many as a packed quad can name
constexpr size_t model_textures = 8;       // besides those of the six faces
constexpr size_t catalogue_quads = 262144; // of all distinct models together

} // namespace limits

constexpr int box_units = 16;

// A box that bodies hit may reach half a cell above its own, so that they cannot jump onto it.
constexpr int tallest_box = 24;

// A part of a cell in sixteenths, as X, Y and Z.
struct Box {
    std::array<uint8_t, 3> min{0, 0, 0};
    std::array<uint8_t, 3> max{box_units, box_units, box_units};

    auto operator<=>(const Box&) const = default;
};

// Across a cell, and across a texture.
constexpr int model_units = 256;

// Each part is from 0 to model_units.
using ModelPoint = std::array<uint16_t, 3>;
using ModelUv = std::array<uint16_t, 2>; // v is 0 at the texture's top

// It is seen from the front only.
struct ModelQuad {
    std::array<ModelPoint, 4> corners{}; // counter-clockwise from the front; a triangle repeats its last
    std::array<ModelUv, 4> uvs{};
    uint8_t texture = 0;     // as BlockState::texture() takes it
    bool is_foliage = false; // lit like the ground that it stands on, whichever way it faces

    bool operator==(const ModelQuad&) const = default;
};

using BlockModel = std::vector<ModelQuad>;

// One side of the box between two points, wearing the part of that face's texture that a cube would show there. Its
// first corner is at the picture's lower left.
ModelQuad quad_of_box(ModelPoint low, ModelPoint high, Face face);

// The sides of boxes, without those that another box hides.
BlockModel model_of_boxes(std::span<const Box> boxes);

// Two upright sheets across the diagonals of a box, each with a front and a back that wear the whole texture.
BlockModel crossed_sheets(ModelPoint low, ModelPoint high);

// The same quad, seen from behind.
ModelQuad reversed(ModelQuad quad);

// Whether the boxes together cover the whole of one side of their cell.
bool fills_side(std::span<const Box> boxes, Face side);

} // namespace farvox
