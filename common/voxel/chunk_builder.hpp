// Packs slices of flat cells into a chunk, choosing each slice's axis and each row's kind for the fewest bytes.
#pragma once

#include "common/voxel/chunk_draft.hpp"

namespace farvox {

// Add 32 slices from the bottom up, then finish.
class ChunkBuilder {
public:
    ChunkBuilder();

    // By LocalPos::column_index().
    void add_slice(std::span<const StateId, chunk_area> cells);
    void add_uniform_slice(StateId state);

    // A slice of another chunk, whose rows are kept as they are.
    void copy_slice(const Slice& slice, std::span<const StateId> palette);

    Chunk finish() const { return draft_.finish(); }

private:
    static constexpr size_t lookup_slots = 1024;

    PaletteIndex index_of(StateId state);

    ChunkDraft draft_;
    std::array<PaletteIndex, lookup_slots> lookup_{}; // by the state's low bits: a guess, checked against the palette
};

} // namespace farvox
