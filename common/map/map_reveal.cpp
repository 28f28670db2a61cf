#include "common/map/map_reveal.hpp"

#include "common/voxel/view.hpp"

#include <algorithm>
#include <cmath>

namespace farvox {

MapReveal MapReveal::around(const glm::dvec3& point, int32_t radius) {
    return {{static_cast<int32_t>(std::floor(point.x)), 0, static_cast<int32_t>(std::floor(point.z))}, radius};
}

int MapReveal::level() const {
    return ViewSettings{.distance = radius, .detail = radius_columns * chunk_size}.top_level();
}

bool MapReveal::covers(ColumnKey key) const {
    return radius > 0 && key.level == level() && in_world(key) && View{.centre = centre}.distance_to(key) < radius;
}

std::vector<ColumnKey> MapReveal::columns() const {
    const ColumnKey middle = column_of(centre, level());
    std::vector<ColumnKey> keys;
    for (int32_t z = -radius_columns; z <= radius_columns; ++z) {
        for (int32_t x = -radius_columns; x <= radius_columns; ++x) {
            if (const ColumnKey key{middle.level, middle.x + x, middle.z + z}; covers(key)) {
                keys.push_back(key);
            }
        }
    }
    std::ranges::stable_sort(keys, {}, [&](ColumnKey key) { return std::hypot(key.x - middle.x, key.z - middle.z); });
    return keys;
}

} // namespace farvox
