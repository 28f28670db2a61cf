// The least box around the cells of an edit.
#pragma once

#include "common/voxel/chunk.hpp"
#include "common/voxel/cuboid.hpp"

#include <bit>

namespace farvox::server {

// It has one cell at least. A bit for each coordinate that occurs is quicker to gather than six extremes.
inline Cuboid bounds_of(ChunkKey key, std::span<const CellEdit> edits) {
    uint32_t xs = 0;
    uint32_t ys = 0;
    uint32_t zs = 0;
    for (const CellEdit& edit : edits) {
        const unsigned cell = edit.cell;
        xs |= 1U << (cell % chunk_size);
        ys |= 1U << (cell / chunk_area);
        zs |= 1U << (cell / chunk_size % chunk_size);
    }
    const auto last = [](uint32_t bits) { return chunk_size - 1 - std::countl_zero(bits); };
    return {key.block({std::countr_zero(xs), std::countr_zero(ys), std::countr_zero(zs)}),
            key.block({last(xs), last(ys), last(zs)})};
}

} // namespace farvox::server
