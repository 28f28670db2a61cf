// The part of the map that a marker reveals. The client asks for its columns, and the server sends no others.
#pragma once

#include "common/voxel/coords.hpp"

#include <glm/vec3.hpp>

#include <vector>

namespace farvox {

// A disc of columns, of the finest level at which it is at most `radius_columns` wide on each side.
struct MapReveal {
    static constexpr int32_t radius_columns = 12;

    BlockPos centre;
    int32_t radius = 0; // in blocks; 0 reveals nothing

    // `point` must be in the world.
    static MapReveal around(const glm::dvec3& point, int32_t radius);

    int level() const;
    bool covers(ColumnKey key) const;

    // From the middle outwards.
    std::vector<ColumnKey> columns() const;

    auto operator<=>(const MapReveal&) const = default;
};

} // namespace farvox
