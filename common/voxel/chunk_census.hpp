// Counts how a chunk is stored, for the inspector and for tests.
#pragma once

#include "common/voxel/rows.hpp"

namespace farvox {

struct ChunkCensus {
    std::array<int, 3> slices{};       // by SliceKind
    std::array<int, 5> rows{};         // by RowKind, in the slices that are not uniform
    std::array<size_t, 5> row_bytes{}; // by RowKind, heads included, as though no row shared its body
};

ChunkCensus census_of(const Chunk& chunk);

} // namespace farvox
