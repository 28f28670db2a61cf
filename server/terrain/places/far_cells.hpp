// What a place is at a level above 0.
#pragma once

#include "server/terrain/places/layout.hpp"
#include "server/terrain/places/piece_model.hpp"

#include <functional>

namespace farvox::server::placing {

struct FarCell {
    BlockPos pos; // in cells of the level
    StateId state = air;
    bool stands = false; // it is carried down to the ground, which that level has at its own height
};

using ModelOf = std::function<const PieceModel&(const PlacedPiece&)>;

// In the order of their positions. Pieces that are buried, or follow the ground, are left out.
std::vector<FarCell> far_cells_of(const PlaceBook& book, const Layout& layout, const ModelOf& model_of, int level);

} // namespace farvox::server::placing
