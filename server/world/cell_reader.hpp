// Reads the cells of a chunk, few or many, at the least cost.
#pragma once

#include "common/voxel/chunk.hpp"

namespace farvox::server {

// Unpacking a chunk takes as long as finding some two thousand cells in its rows.
class CellReader {
public:
    // Null is air. The chunk outlives the reader.
    CellReader(const Chunk* chunk, size_t expected_reads) {
        if (chunk == nullptr || chunk->is_uniform()) {
            fill_ = chunk != nullptr ? chunk->palette().front() : air;
        } else if (expected_reads < reads_worth_unpacking) {
            packed_ = chunk;
        } else {
            unpacked_ = std::make_unique_for_overwrite<Cells>();
            chunk->unpack(*unpacked_);
        }
    }

    // By LocalPos::index().
    StateId operator[](int cell) const {
        if (unpacked_) {
            return (*unpacked_)[cell];
        }
        return packed_ != nullptr ? packed_->at(LocalPos::from_index(cell)) : fill_;
    }

private:
    static constexpr size_t reads_worth_unpacking = 2048;

    StateId fill_ = air;
    const Chunk* packed_ = nullptr;
    std::unique_ptr<Cells> unpacked_;
};

} // namespace farvox::server
