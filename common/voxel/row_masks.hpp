// Reads a chunk's slices as bit masks, with the widest vectors that the processor has.
#pragma once

#include "common/voxel/rows.hpp"

#include <algorithm>
#include <vector>

namespace farvox {

// The answers to a few yes-or-no questions about each entry of one chunk's palette. Question n is bit n.
class PaletteFlags {
public:
    static constexpr int flag_count = 5;

    // From the flags of all states.
    void assign(std::span<const StateId> palette, const uint8_t* by_state) {
        size_ = palette.size();
        if (table_.size() < size_) {
            table_.resize(size_);
        }
        uint8_t* next = table_.data();
        unsigned of_any = 0;
        unsigned of_all = ~0U;
#pragma GCC unroll 4
        for (const StateId state : palette) {
            const uint8_t flags = by_state[state];
            *next++ = flags;
            of_any |= flags;
            of_all &= flags;
        }
        of_any_ = of_any;
        of_all_ = of_all;
    }

    unsigned operator[](PaletteIndex index) const { return table_[index]; }
    size_t size() const { return size_; }

    // It can be read at any place that a byte can name.
    const uint8_t* table() const { return table_.data(); }

    // The flags that some entry has, and those that every entry has.
    unsigned of_any() const { return of_any_; }
    unsigned of_all() const { return of_all_; }

private:
    std::vector<uint8_t> table_ = std::vector<uint8_t>(slab::narrow_palette_size);
    size_t size_ = 0;
    unsigned of_any_ = 0;
    unsigned of_all_ = 0;
};

// Where the masks of the flags that are wanted go. Those of slice y start at `first_rows[flag] + y * slice_stride`.
struct MaskTargets {
    unsigned wanted = 0;
    ptrdiff_t slice_stride = chunk_size;
    std::array<RowBits*, PaletteFlags::flag_count> first_rows{};

    RowBits* slice(int flag, int y) const { return first_rows[flag] + y * slice_stride; }
};

// The cells of a slice whose x and z both have their bits set. Each mask is one stretch of bits.
struct SlicePart {
    RowBits xs = whole_row;
    RowBits zs = whole_row;
};

// Writes 32 rows for each y in `slices`. Their bits for the cells outside `part` mean nothing.
void read_masks(const Chunk& chunk, RowBits slices, SlicePart part, const PaletteFlags& flags,
                const MaskTargets& masks);

// The same for whole slices of a chunk of at most 256 states. It also writes each cell's place in the palette to
// `indices`, by LocalPos::index().
void read_cells(const Chunk& chunk, RowBits slices, const PaletteFlags& flags, const MaskTargets& masks,
                uint8_t* indices);

// Places in a palette, by 32 times y plus x or z.
using SideIndices = std::array<uint8_t, chunk_area>;

// The cells against one of a chunk's four sides. Writes one row for each y in `slices`, whose bits are x or z. Tells
// whether it also wrote their `indices`, which it does only where the masks take that.
bool read_side(const Chunk& chunk, Face side, RowBits slices, const PaletteFlags& flags, const MaskTargets& masks,
               SideIndices& indices);

// Of some slices of 32 rows, those that have any cell, and those that have all.
struct SliceSurvey {
    uint64_t occupied = 0;
    uint64_t full = 0;
};

SliceSurvey survey_slices(const RowBits* first_row, ptrdiff_t slice_stride, uint64_t slices);

// Asks for the start of a chunk's slab, if there is a chunk, to be brought into the cache.
inline void prefetch_slab(const Chunk* chunk, size_t most_bytes = 4096) {
    constexpr size_t line_bytes = 64;
    const size_t size = chunk != nullptr ? std::min(chunk->memory_bytes() - sizeof(Chunk), most_bytes) : 0;
    for (size_t offset = 0; offset < size; offset += line_bytes) {
        __builtin_prefetch(reinterpret_cast<const uint8_t*>(chunk->palette().data()) + offset);
    }
}

// As Slice::at(), for cells that are read in no pattern: it does all the work of every kind of row, and takes no
// branch.
inline PaletteIndex scattered_index(const Chunk& chunk, unsigned x, unsigned y, unsigned z) {
    const std::span<const StateId> palette = chunk.palette();
    if (palette.size() == 1 || palette.size() > slab::narrow_palette_size) {
        return chunk.slice(static_cast<int>(y)).at(static_cast<int>(x), static_cast<int>(z));
    }
    const auto either = [](unsigned is_first, unsigned first, unsigned second) {
        return second ^ ((first ^ second) & -is_first);
    };
    const auto* table = reinterpret_cast<const uint8_t*>(palette.data() + palette.size());
    const unsigned is_mixed = slab::load<RowBits>(table + offsetof(slab::SliceTable, mixed)) >> y & 1U;
    const unsigned n = either(slab::load<RowBits>(table + offsetof(slab::SliceTable, along_z)) >> y & 1U, x, z);
    const unsigned cell = x ^ z ^ n;

    // What is not there is read from the start of the table or of the body, and left unused.
    const unsigned slice_head = slab::load<uint16_t>(table + offsetof(slab::SliceTable, heads), y);
    const uint8_t* body = table + size_t{2} * (slice_head & -is_mixed);
    const RowBits listed = slab::load<RowBits>(body + offsetof(slab::SliceHeader, listed)) & -is_mixed;
    const unsigned usual =
        either(is_mixed, slab::load<PaletteIndex>(body + offsetof(slab::SliceHeader, usual)), slice_head);
    const unsigned is_listed = listed >> n & 1U;
    const unsigned head =
        slab::load<slab::RowHead>(body + sizeof(slab::SliceHeader), std::popcount(listed & ((1U << n) - 1))) &
        -is_listed;
    const auto kind = static_cast<RowKind>(head & slab::kind_mask);
    const unsigned has_body = kind != RowKind::uniform ? 1 : 0;

    const uint8_t* row = body + (head >> slab::kind_bits & -has_body);
    const RowBits up_to_cell = slab::load<RowBits>(row) << (chunk_size - 1 - cell);
    const unsigned rank = std::popcount(up_to_cell);
    const unsigned among_values = either(kind == RowKind::sparse ? 1 : 0, rank & -(up_to_cell >> 31U), rank - 1);
    const unsigned stored = row[either(kind == RowKind::dense ? 1 : 0, cell, sizeof(RowBits) + among_values)];
    const unsigned spanned = either(slab::span_cells(head) >> cell & is_listed, slab::span_value(head), usual);
    return static_cast<PaletteIndex>(either(has_body, stored, spanned));
}

// The cells of a flat slice that start a run, for rows along either axis.
struct RunStarts {
    SliceBits along_x;     // row z, bit x
    SliceBits along_z;     // row x, bit z
    RowBits mixed_along_x; // the rows with more than one run
    RowBits mixed_along_z;
};

void find_run_starts(std::span<const StateId, chunk_area> cells, RunStarts& starts);

} // namespace farvox
