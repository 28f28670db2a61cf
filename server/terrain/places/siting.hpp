// Chooses which kind of place a square of a grid has, and where in it.
#pragma once

#include "server/terrain/land/landscape.hpp"
#include "server/terrain/places/place_book.hpp"

namespace farvox::server::placing {

// Where a place will stand, unless another is in its way or its layout fails.
struct Claim {
    size_t kind = 0;
    int32_t x = 0;
    int32_t z = 0;
    uint8_t biome = 0;
    uint64_t seed = 0;

    Area area(int32_t reach) const { return Area{x, z, x, z}.grown(reach); }
};

// Where in its square a claim can lie. It keeps the places of one grid apart.
Area inner_area(const Grid& grid, int32_t square_x, int32_t square_z);

// It samples the land at some tens of points, or some hundreds for a kind that prefers a form of land.
std::optional<Claim> find_claim(const Landscape& landscape, const PlaceBook& book, const Grid& grid, int32_t square_x,
                                int32_t square_z);

} // namespace farvox::server::placing
