// Reads whole slices as bit masks, with the widest vectors that the processor has.
#pragma once

#include "common/voxel/chunk.hpp"

namespace farvox {

// A bit for each cell of a slice: row z, bit x.
using SliceBits = std::array<RowBits, chunk_size>;

// A palette index for each cell of a slice, by LocalPos::column_index().
using SliceIndices = std::array<uint8_t, chunk_area>;

// The answers to a few yes-or-no questions about each entry of one chunk's palette. Question n is bit n.
class PaletteFlags {
public:
    static constexpr int flag_count = 4;

    // The table is read in blocks of this many entries.
    static constexpr size_t block_size = 16;

    // `flags_of(state)` gives the bits.
    template <typename FlagsOf>
    void assign(std::span<const StateId> palette, FlagsOf flags_of) {
        blocks_ = (palette.size() + block_size - 1) / block_size;
        if (table_.size() < blocks_ * block_size) {
            table_.resize(blocks_ * block_size);
        }
        uint8_t* next = table_.data();
        for (const StateId state : palette) {
            *next++ = static_cast<uint8_t>(flags_of(state));
        }
    }

    unsigned operator[](PaletteIndex index) const { return table_[index]; }
    std::span<const uint8_t> table() const { return {table_.data(), blocks_ * block_size}; }

private:
    std::vector<uint8_t> table_;
    size_t blocks_ = 0;
};

// One mask for each flag.
template <typename Mask>
using ByFlag = std::array<Mask, PaletteFlags::flag_count>;

// Fills the masks of the flags in `wanted`, and `indices` unless the slice is wide. The slice is not uniform.
void read_slice(const Slice& slice, const PaletteFlags& flags, unsigned wanted, ByFlag<SliceBits>& masks,
                SliceIndices& indices);

// The 32 cells of a slice that lie against one of its four sides. The slice is not uniform.
ByFlag<RowBits> read_edge(const Slice& slice, Face side, const PaletteFlags& flags);

// Writes 32 rows: the cells in which 1,024 bytes from `a` equal those from `b`.
void mark_equal(const uint8_t* a, const uint8_t* b, RowBits* rows);

// For a flat slice: the cells that differ from the one before them in X, and in Z. Those with none before them count.
void mark_changes(std::span<const StateId, chunk_area> cells, SliceBits& along_x, SliceBits& along_z);

} // namespace farvox
