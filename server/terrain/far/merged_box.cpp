#include "server/terrain/far/merged_box.hpp"

#include "common/voxel/row_bits.hpp"

namespace farvox::server {

void MergedBox::add(const Bounds& bounds, glm::ivec3 corner) {
    if (largest_.empty() || bounds.broadest_side() > largest_.broadest_side()) {
        largest_ = bounds;
    }
    lines_[corner.z * 2 + corner.x].add(bounds);
    sides_ += bounds.broadest_side();
}

std::optional<FarBox> MergedBox::halved() const {
    if (sides_ <= 0) {
        return std::nullopt;
    }
    const Bounds bounds = around();
    const glm::ivec3 size = bounds.high - bounds.low;
    if (std::max({size.x, size.y, size.z}) < 2) {
        return std::nullopt;
    }
    FarBox box;
    for (int axis = 0; axis < 3; ++axis) {
        const int low = std::clamp(bounds.low[axis] >> 1, -FarBox::overhang, eighths - 1);
        const int high = std::clamp(low + std::max(1, size[axis] >> 1), 1, eighths + FarBox::overhang);
        const bool reaches_side = bounds.high[axis] >= pair_eighths && high < eighths;
        box.low[axis] = static_cast<int8_t>(low + (reaches_side && low > 0 ? eighths - high : 0));
        box.high[axis] = static_cast<int8_t>(reaches_side ? eighths : high);
    }
    return box;
}

// The box around all, with the mean of the lines' tops and floors unless one of them goes on into the next cell. A few
// scraps that lie far apart would swell it, so the largest of those stands for all.
MergedBox::Bounds MergedBox::around() const {
    constexpr int sparsest = 4;

    Bounds all;
    int area = 0;
    int floors = 0;
    int tops = 0;
    for (const Bounds& line : lines_) {
        if (!line.empty()) {
            const int weight = (line.high.x - line.low.x) * (line.high.z - line.low.z);
            all.add(line);
            area += weight;
            floors += weight * line.low.y;
            tops += weight * line.high.y;
        }
    }
    all.low.y = all.low.y <= 0 ? all.low.y : floors / area;
    all.high.y = all.high.y >= pair_eighths ? all.high.y : std::max(all.low.y + 1, (tops + area - 1) / area);
    return sides_ * sparsest < all.broadest_side() ? largest_ : all;
}

std::array<FarBox, 256> boxes_of_cubes() {
    std::array<FarBox, 256> boxes;
    for (unsigned cubes = 1; cubes < boxes.size(); ++cubes) {
        MergedBox merged;
        for_each_bit(
            cubes, [&](int cell) { merged.add(MergedBox::bounds_of({}, corner_in_pair(cell)), corner_in_pair(cell)); });
        boxes[cubes] = merged.halved().value_or(FarBox());
    }
    return boxes;
}

} // namespace farvox::server
