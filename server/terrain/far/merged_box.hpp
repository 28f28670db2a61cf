// The one box that stands for the boxes of eight fine cells.
#pragma once

#include "common/voxel/far_detail.hpp"

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <optional>

namespace farvox::server {

// A coarse cell, in eighths of a fine one.
constexpr int pair_eighths = 2 * eighths;

// Of eight cells, number 2n is the lower one of line n and the next the upper one.
inline glm::ivec3 corner_in_pair(int cell) {
    return {cell / 2 % 2, cell % 2, cell / 4};
}

class MergedBox {
public:
    // In eighths of a fine cell, from the coarse cell's corner.
    struct Bounds {
        glm::ivec3 low{INT_MAX};
        glm::ivec3 high{INT_MIN};

        bool empty() const { return low.x > high.x; }

        void add(const Bounds& other) {
            low = glm::min(low, other.low);
            high = glm::max(high, other.high);
        }

        int broadest_side() const {
            const glm::ivec3 size = high - low;
            return std::max({size.x * size.y, size.x * size.z, size.y * size.z});
        }
    };

    // `corner` is the fine cell's place among the eight, with each coordinate 0 or 1.
    static Bounds bounds_of(const FarBox& box, glm::ivec3 corner) {
        return {corner * eighths + glm::ivec3(box.low[0], box.low[1], box.low[2]),
                corner * eighths + glm::ivec3(box.high[0], box.high[1], box.high[2])};
    }

    void add(const Bounds& bounds, glm::ivec3 corner);

    // The sum of each box's broadest side.
    int sides() const { return sides_; }

    // In whole eighths of the coarse cell, and at least one of them. A speck that would be less in every way is
    // nothing.
    std::optional<FarBox> halved() const;

private:
    Bounds around() const;

    std::array<Bounds, 4> lines_;
    Bounds largest_;
    int sides_ = 0;
};

// Nearly every cell is a whole cube or empty, and eight of those make few shapes. Bit n of the index is cell n.
std::array<FarBox, 256> boxes_of_cubes();

} // namespace farvox::server
