// What the land is like at a batch of points. Every level is made from these, which is why the levels agree.
#pragma once

#include "server/terrain/noise.hpp"

namespace farvox {

struct Sites {
    Points points; // shifted by the meanders

    Field height;   // of the ground's surface
    Field water;    // the surface of the nearest water; the ground is dry where it is at least this high
    Field inland;   // 0 at the coast, negative at sea, about 1 in a continent's heart
    Field mountain; // from 0 in the lowlands to 1 along a range
    Field bank;     // distance to the nearest river's bank, negative in the river

    // From about -1 to 1, as at sea level.
    Field temperature;
    Field moisture;

    // Cliffs follow contours of `smooth`, the height without them.
    Field smooth;
    Field cliff;      // how high the cliff at the next such contour below is
    Field above_edge; // how far `smooth` is above that contour

    // Plain noise, for what lies on the ground.
    Field patch; // tens of blocks wide
    Field grove; // some hundred blocks wide
    Field opening;

    bool is_wet(size_t at) const { return height[at] < water[at]; }

    // Caves reach the surface only here, and nothing that needs firm ground stands here.
    bool may_open(size_t at) const { return opening[at] > 0.6F; }
};

// The blocks from min to max, both included.
struct Area {
    int32_t min_x = 0;
    int32_t min_z = 0;
    int32_t max_x = 0;
    int32_t max_z = 0;

    Area grown(int32_t margin) const { return {min_x - margin, min_z - margin, max_x + margin, max_z + margin}; }

    bool touches(const Area& other) const {
        return min_x <= other.max_x && other.min_x <= max_x && min_z <= other.max_z && other.min_z <= max_z;
    }
};

} // namespace farvox
