#include "server/world/place_queries.hpp"

namespace farvox::server {
namespace {

template <typename Visit>
void for_each_guarded_piece(const Places& places, const Cuboid& box, Visit visit) {
    for (const PlaceKind& kind : places.kinds()) {
        for (const PlacePtr& place : kind.is_guarded ? places.in(box, kind.name) : std::vector<PlacePtr>()) {
            for (const PlacePiece& piece : place->pieces) {
                // The kind's name may also be a tag of others.
                if (place->kind.name == kind.name && piece.box.overlaps(box)) {
                    visit(place, piece.box);
                }
            }
        }
    }
}

} // namespace

Cuboid box_of_column(ColumnKey key) {
    const BlockPos low{key.first_block_x(), limits::world_bottom, key.first_block_z()};
    return {low, {low.x + chunk_size - 1, limits::world_top, low.z + chunk_size - 1}};
}

std::vector<Cuboid> guarded_boxes(const Places& places, const Cuboid& box) {
    std::vector<Cuboid> boxes;
    for_each_guarded_piece(places, box,
                           [&](const PlacePtr& /*place*/, const Cuboid& piece) { boxes.push_back(piece); });
    return boxes;
}

PlacePtr guarded_place_at(const Places& places, BlockPos pos) {
    PlacePtr found;
    if (in_world(pos)) {
        for_each_guarded_piece(places, {pos, pos},
                               [&](const PlacePtr& place, const Cuboid& /*piece*/) { found = place; });
    }
    return found;
}

} // namespace farvox::server
