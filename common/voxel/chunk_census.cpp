#include "common/voxel/chunk_census.hpp"

namespace farvox {

ChunkCensus census_of(const Chunk& chunk) {
    ChunkCensus census;
    for (int y = 0; y < chunk_size; ++y) {
        const Slice slice = chunk.slice(y);
        ++census.slices[static_cast<size_t>(slice.kind())];
        if (slice.kind() != SliceKind::uniform) {
            census.rows[static_cast<size_t>(RowKind::uniform)] += std::popcount(~slice.listed());
        }
        slice.for_each_listed([&](int, const Row& row) {
            const auto kind = static_cast<size_t>(row.kind());
            ++census.rows[kind];
            census.row_bytes[kind] +=
                sizeof(slab::RowHead) + slab::row_body_bytes(row.kind(), row.value_count(), slice.is_wide());
        });
    }
    return census;
}

} // namespace farvox
