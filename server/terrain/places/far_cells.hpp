// What a place is at a level above 0.
#pragma once

#include "server/terrain/places/layout.hpp"
#include "server/terrain/places/piece_model.hpp"

#include <functional>

namespace farvox::server::placing {

struct FarCell {
    BlockPos pos;        // in cells of the level
    StateId state = air; // air where it is dug out
    FarBox box{};
    FarMix mix{};
    bool stands = false; // it is carried down to the ground, which that level has at its own height
};

struct PlaceLamp {
    BlockPos pos; // in blocks
    StateId state = air;
    uint8_t loss = 0;     // as a FarLamp's
    bool follows = false; // its height is from the ground
};

struct FarPlace {
    std::vector<FarCell> cells; // in the order of their positions
    std::vector<PlaceLamp> lamps;
};

using ModelOf = std::function<const PieceModel&(const PlacedPiece&)>;

// Pieces that are buried are left out, and of those that follow the ground all but the lamps.
FarPlace far_place_of(const PlaceBook& book, const Layout& layout, const ModelOf& model_of, int level);

} // namespace farvox::server::placing
