// A rectangle of the world, seen from above.
#pragma once

#include <cstdint>

namespace farvox::server {

// The blocks from min to max, both included.
struct Area {
    int32_t min_x = 0;
    int32_t min_z = 0;
    int32_t max_x = 0;
    int32_t max_z = 0;

    Area grown(int32_t margin) const { return {min_x - margin, min_z - margin, max_x + margin, max_z + margin}; }

    bool holds(int32_t x, int32_t z) const { return touches({x, z, x, z}); }

    bool holds(const Area& other) const { return holds(other.min_x, other.min_z) && holds(other.max_x, other.max_z); }

    bool touches(const Area& other) const {
        return min_x <= other.max_x && other.min_x <= max_x && min_z <= other.max_z && other.min_z <= max_z;
    }
};

} // namespace farvox::server
