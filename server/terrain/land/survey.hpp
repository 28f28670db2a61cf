// Gives the sites of one area, with all that is finer than the landscape's outline: bumps, cliffs and lakes.
#pragma once

#include "server/terrain/land/lakes.hpp"
#include "server/terrain/land/landscape.hpp"

namespace farvox::server {

struct Earthworks;

class Survey {
public:
    enum class Density : uint8_t {
        // For points that are far apart. Each gets an outline of its own.
        sparse,
        // For points that are close. The outline is worked out on one lattice that spans the world, and interpolated.
        dense,
        // Likewise, on a lattice twice as wide. Only for far levels, since it gives other heights.
        half_dense,
    };

    Survey(const Landscape& landscape, const Area& area, Density density, const Earthworks* earthworks = nullptr);

    // The points must lie in the area. At one density, a site depends on nothing but its point.
    std::vector<Site> sites(Points points) const;

private:
    Outline interpolate(int32_t x, int32_t z) const;

    const Landscape& landscape_;
    Area area_;
    std::vector<Lake> lakes_;
    const Earthworks* earthworks_; // of places; null for the natural land

    // Empty if sparse.
    std::vector<Outline> knots_;
    int32_t first_knot_x_ = 0;
    int32_t first_knot_z_ = 0;
    int knots_across_ = 0;
    int knot_shift_ = 0;
};

} // namespace farvox::server
