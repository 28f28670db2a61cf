// Reads whole slices as bit masks, with the widest vectors that the processor has.
#pragma once

#include "common/voxel/rows.hpp"

namespace farvox {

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
        unsigned of_any = 0;
        unsigned of_all = ~0U;
        for (const StateId state : palette) {
            const unsigned flags = flags_of(state);
            *next++ = static_cast<uint8_t>(flags);
            of_any |= flags;
            of_all &= flags;
        }
        of_any_ = of_any;
        of_all_ = of_all;
    }

    unsigned operator[](PaletteIndex index) const { return table_[index]; }
    std::span<const uint8_t> table() const { return {table_.data(), blocks_ * block_size}; }

    // The flags that some entry has, and those that every entry has.
    unsigned of_any() const { return of_any_; }
    unsigned of_all() const { return of_all_; }

private:
    std::vector<uint8_t> table_;
    size_t blocks_ = 0;
    unsigned of_any_ = 0;
    unsigned of_all_ = 0;
};

// One mask for each flag.
template <typename Mask>
using ByFlag = std::array<Mask, PaletteFlags::flag_count>;

// Fills the masks of the flags in `wanted`, and `indices`, which mean nothing in a chunk of over 256 states.
void read_slice(const Slice& slice, const PaletteFlags& flags, unsigned wanted, ByFlag<SliceBits>& masks,
                SliceIndices& indices);

// The cells of a slice whose x and z both have their bits set. Each mask is one stretch of bits.
struct SlicePart {
    RowBits xs = whole_row;
    RowBits zs = whole_row;
};

// Fills the masks alone. Their bits for the cells outside `part` mean nothing.
void read_slice_part(const Slice& slice, SlicePart part, const PaletteFlags& flags, unsigned wanted,
                     ByFlag<SliceBits>& masks);

// The cells against one of a chunk's four sides. For each y in `slices`, fills row y of the masks of the flags in
// `wanted`; its bits are x or z.
void read_side(const Chunk& chunk, Face side, RowBits slices, const PaletteFlags& flags, unsigned wanted,
               ByFlag<SliceBits>& masks);

// Writes 32 rows: the cells in which 1,024 bytes from `a` equal those from `b`.
void mark_equal(const uint8_t* a, const uint8_t* b, RowBits* rows);

// The cells of a flat slice that start a run, for rows along either axis.
struct RunStarts {
    SliceBits along_x;     // row z, bit x
    SliceBits along_z;     // row x, bit z
    RowBits mixed_along_x; // the rows with more than one run
    RowBits mixed_along_z;
};

void find_run_starts(std::span<const StateId, chunk_area> cells, RunStarts& starts);

// Whether the instruction set that Highway has chosen for all the above is AVX2 or a later one.
bool uses_avx2();

} // namespace farvox
