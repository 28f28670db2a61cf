// Lays out a chunk's slab, as rows.hpp describes it. Private to this module.
#pragma once

#include "common/voxel/slice_draft.hpp"

namespace farvox {

// Add 32 slices from the bottom up, then finish.
class SlabWriter {
public:
    // The palette is in ascending order, and outlives the writer.
    explicit SlabWriter(std::span<const StateId> palette);

    // Its values are places in the palette.
    void add(const SliceDraft& draft);

    // A slice of a chunk that has the same palette.
    void add(const Slice& slice);

    Chunk finish();

private:
    static constexpr size_t max_row_bytes =
        sizeof(slab::RowHead) + slab::row_body_bytes(RowKind::runs, chunk_size, true);
    static constexpr size_t max_bytes = sizeof(slab::SliceTable) + chunk_size * sizeof(slab::SliceHeader) +
                                        chunk_area * max_row_bytes + slab::padding_bytes;

    uint8_t* bytes_at(size_t offset) { return reinterpret_cast<uint8_t*>(words_.data()) + offset; }

    // Takes in the body that has just been written at the end.
    void add_body(SliceKind kind, size_t body_bytes);

    std::span<const StateId> palette_;
    slab::SliceTable table_{};
    int y_ = 0;
    size_t last_body_ = sizeof(slab::SliceTable);
    size_t end_ = sizeof(slab::SliceTable);
    std::array<uint16_t, max_bytes / 2> words_; // from the table on; set as far as end_
};

} // namespace farvox
