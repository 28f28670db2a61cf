// What the live world asks of its generated places.
#pragma once

#include "common/base/bytes.hpp"
#include "server/terrain/places/places.hpp"

namespace farvox::server {

// Of level 0, from the bottom of the world to its top.
Cuboid box_of_column(ColumnKey key);

// From which that spot's loot or resident follows.
inline uint64_t seed_of_spot(const Place& place, size_t index) {
    return mix_bits(mix_bits(place.id) + index);
}

// Those of guarded places' pieces that touch `box`.
std::vector<Cuboid> guarded_boxes(const Places& places, const Cuboid& box);

// Null unless the cell is guarded.
PlacePtr guarded_place_at(const Places& places, BlockPos pos);

} // namespace farvox::server
