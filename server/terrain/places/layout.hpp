// Joins pieces into one place, and fits them to the land.
#pragma once

#include "server/terrain/places/earthworks.hpp"
#include "server/terrain/places/siting.hpp"

namespace farvox::server::placing {

struct PlacedPiece {
    size_t piece = 0;
    BlockPos origin; // for one that follows the ground, y holds only at the joint that it was entered by
    int quarters = 0;
    Cuboid box;
    Fit fit = Fit::rigid;
    bool is_flooded = false;
    int depth = 0;
    uint64_t seed = 0;
    BlockPos anchor; // the origin of the last piece on the way here that took its height from the land

    BlockPos to_world(BlockPos pos) const { return offset(rotated(pos, quarters), origin); }
    BlockPos to_piece(BlockPos pos) const { return rotated(relative(pos, origin), -quarters); }
};

// Cells of a piece that are left open: a door, or a spot that chance left out.
struct Opening {
    Cuboid box;
    bool is_flooded = false;
};

struct Layout {
    Place place;
    size_t kind = 0;
    size_t style = 0;
    std::vector<PlacedPiece> pieces; // as place.pieces, and painted in this order
    std::vector<Opening> openings;
    Earthworks earthworks;
};

// Nothing if no attempt gives the place all that it needs.
std::optional<Layout> lay_out(const Landscape& landscape, const PlaceBook& book, const Claim& claim);

// The first y, within the piece, from which a column of it has fallen down.
int standing_height(const Piece& piece, const PlacedPiece& placed, int x, int z);

} // namespace farvox::server::placing
