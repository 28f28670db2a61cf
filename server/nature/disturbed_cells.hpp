// The cells to look at again after an edit of one chunk. In a lake each is named some thirty times, and listed once.
#pragma once

#include "common/voxel/coords.hpp"

#include <bitset>
#include <vector>

namespace farvox::server {

class DisturbedCells {
public:
    explicit DisturbedCells(ChunkKey edited) : origin_(edited.block()) {}

    // One that lies far above or below the chunk may be listed twice.
    void add(BlockPos pos) {
        const auto x = static_cast<uint32_t>(pos.x - origin_.x + margin);
        const auto y = static_cast<uint32_t>(pos.y - origin_.y + margin);
        const auto z = static_cast<uint32_t>(pos.z - origin_.z + margin);
        if (x < width && y < width && z < width) {
            const size_t place = (y * width + z) * width + x;
            if (is_listed_[place]) {
                return;
            }
            is_listed_[place] = true;
        }
        cells_.push_back(pos);
    }

    const std::vector<BlockPos>& cells() const { return cells_; }

private:
    static constexpr int32_t margin = 2;
    static constexpr size_t width = chunk_size + 2 * margin;

    BlockPos origin_;
    std::bitset<width * width * width> is_listed_;
    std::vector<BlockPos> cells_;
};

} // namespace farvox::server
