// A range of the chunks of one column.
#pragma once

#include "common/voxel/coords.hpp"

#include <algorithm>

namespace farvox::client {

// Both ends are included.
struct ChunkSpan {
    int32_t first = highest_chunk(0) + 1;
    int32_t last = lowest_chunk(0) - 1;

    static constexpr ChunkSpan all() { return {lowest_chunk(0), highest_chunk(0)}; }

    constexpr bool empty() const { return first > last; }
    constexpr bool contains(int32_t y) const { return y >= first && y <= last; }

    // Grows to hold `other` and all between.
    constexpr void add(ChunkSpan other) {
        if (!other.empty()) {
            *this = empty() ? other : ChunkSpan{std::min(first, other.first), std::max(last, other.last)};
        }
    }

    constexpr ChunkSpan within(ChunkSpan other) const {
        return {std::max(first, other.first), std::min(last, other.last)};
    }
};

} // namespace farvox::client
