#include "common/map/map_view.hpp"

#include <algorithm>
#include <cmath>

namespace farvox {

bool MapProjection::shows(ColumnKey key) const {
    const Pixels xs = across_.pixels_of(key.x, key.level);
    const Pixels ys = down_.pixels_of(key.z, key.level);
    return xs.first < xs.end && ys.first < ys.end;
}

MapProjection::Axis::Axis(const MapView& view, int axis) : blocks_(static_cast<size_t>(view.size[axis])) {
    FARVOX_ASSERT(view.blocks_per_pixel > 0);
    for (size_t pixel = 0; pixel < blocks_.size(); ++pixel) {
        const glm::dvec2 middle(static_cast<double>(pixel) + 0.5);
        blocks_[pixel] = static_cast<int64_t>(std::floor(view.place_of(middle)[axis]));
    }
}

MapProjection::Pixels MapProjection::Axis::pixels_of(int32_t column, int level) const {
    const int64_t width = int64_t{chunk_size} << level;
    return pixels_between(column * width, (column + 1) * width);
}

std::vector<int32_t> MapProjection::Axis::columns(int level) const {
    std::vector<int32_t> found;
    const Pixels in_world = pixels_between(INT64_MIN, INT64_MAX);
    for (size_t pixel = in_world.first; pixel < in_world.end; ++pixel) {
        const auto column = static_cast<int32_t>(blocks_[pixel] >> (level + chunk_shift));
        if (found.empty() || found.back() != column) {
            found.push_back(column);
        }
    }
    return found;
}

MapProjection::Pixels MapProjection::Axis::pixels_between(int64_t first_block, int64_t end_block) const {
    const auto first_pixel_from = [&](int64_t block) {
        const int64_t inside = std::clamp<int64_t>(block, -limits::world_radius_blocks, limits::world_radius_blocks);
        return static_cast<size_t>(std::ranges::lower_bound(blocks_, inside) - blocks_.begin());
    };
    return {first_pixel_from(first_block), first_pixel_from(end_block)};
}

} // namespace farvox
