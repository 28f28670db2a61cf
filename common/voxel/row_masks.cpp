// A row is a mask and a list of values, and a cell's place in the list is the count of the mask's bits up to it. So
// half a row expands with one shuffle, whatever its runs. Rows are visited by kind, which leaves no branch to guess.
#include "common/voxel/row_masks.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/voxel/row_masks.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farvox::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<uint8_t, chunk_size>;
using WordTag = hn::Repartition<uint16_t, ByteTag>;
using ByteVec = hn::Vec<ByteTag>;
using RowBytes = std::array<uint8_t, chunk_size>;

constexpr ByteTag bytes;
constexpr WordTag words;
constexpr size_t byte_lanes = hn::MaxLanes(bytes);
constexpr size_t word_lanes = hn::MaxLanes(words);
constexpr int last = chunk_size - 1;

// Where a row's values start, if it has a mask.
constexpr size_t values_offset = sizeof(RowBits);

// A shuffle reaches 16 values, so a row is expanded in halves.
constexpr unsigned half_size = chunk_size / 2;
constexpr hn::Full128<uint8_t> half_row;
using HalfVec = hn::Vec<decltype(half_row)>;

static_assert(slab::padding_bytes >= half_size);

// For each byte, and each bit of it: how many bits up to that one are set.
constexpr std::array<std::array<uint8_t, 8>, 256> running_counts = [] {
    std::array<std::array<uint8_t, 8>, 256> counts{};
    for (unsigned n = 0; n < counts.size() * 8; ++n) {
        counts[n / 8][n % 8] = static_cast<uint8_t>(std::popcount((n / 8) & ((2U << (n % 8)) - 1)));
    }
    return counts;
}();

template <typename Tag, typename Mask>
HWY_INLINE RowBits bits_of(Tag tag, Mask mask) {
    std::conditional_t<(hn::MaxLanes(Tag()) > 16), uint32_t,
                       std::conditional_t<(hn::MaxLanes(Tag()) > 8), uint16_t, uint8_t>>
        bits;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t*>(&bits));
    return bits;
}

// The same for the low 16 bits of `bits`.
HWY_INLINE HalfVec running_count(RowBits bits) {
    constexpr hn::Full64<uint8_t> quarter;
    static constexpr uint8_t carry[half_size] = {128, 128, 128, 128, 128, 128, 128, 128, 7, 7, 7, 7, 7, 7, 7, 7};
    const HalfVec counts = hn::Combine(half_row, hn::LoadU(quarter, running_counts[(bits >> 8U) & 0xffU].data()),
                                       hn::LoadU(quarter, running_counts[bits & 0xffU].data()));
    return hn::Add(counts, hn::TableLookupBytesOr0(counts, hn::LoadU(half_row, carry)));
}

template <typename Visit>
HWY_INLINE void for_each_row(RowBits rows, Visit visit) {
    for (; rows != 0; rows &= rows - 1) {
        visit(static_cast<size_t>(std::countr_zero(rows)));
    }
}

// The heads of a slice's rows.
struct Heads {
    RowBytes fills; // of the uniform rows
    RowBits sparse;
    RowBits runs;
    RowBits dense;

    HWY_INLINE explicit Heads(const uint8_t* body) { // NOLINT(*-member-init): all are set below
        const hn::RebindToSigned<WordTag> signed_words;
        const hn::Rebind<uint8_t, WordTag> half_bytes;
        RowBits odd = 0;
        RowBits high = 0;
        for (size_t n = 0; n < chunk_size; n += word_lanes) {
            const auto heads = hn::BitCast(words, hn::LoadU(bytes, body + n * sizeof(slab::RowHead)));
            odd |= bits_of(words, hn::TestBit(heads, hn::Set(words, 1))) << n;
            high |= bits_of(words, hn::TestBit(heads, hn::Set(words, 2))) << n;
            const auto rest = hn::BitCast(signed_words, hn::ShiftRight<slab::kind_bits>(heads));
            hn::StoreU(hn::DemoteTo(half_bytes, rest), half_bytes, &fills[n]);
        }
        sparse = odd & ~high;
        runs = high & ~odd;
        dense = odd & high;
    }
};

static_assert(static_cast<int>(RowKind::sparse) == 1 && static_cast<int>(RowKind::runs) == 2);

HWY_INLINE const uint8_t* row_body(const uint8_t* body, size_t n) {
    return body + (slab::load<slab::RowHead>(body, n) >> slab::kind_bits);
}

HWY_INLINE void expand_runs(const uint8_t* row, uint8_t* cells) {
    const RowBits starts = slab::load<RowBits>(row, 0) & ~1U;
    const uint8_t* values = row + values_offset;
    const uint8_t* later_values = values + std::popcount(starts << (half_size - 1));
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(half_row, values), running_count(starts)), half_row, cells);
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(half_row, later_values), running_count(starts >> half_size & ~1U)),
               half_row, cells + half_size);
}

HWY_INLINE void expand_sparse(const uint8_t* row, uint8_t* cells) {
    const RowBits listed = slab::load<RowBits>(row, 0);
    const HalfVec usual = hn::Set(half_row, row[values_offset]);
    const uint8_t* exceptions = row + values_offset + 1;
    for (unsigned first = 0; first < chunk_size; first += half_size) {
        const HalfVec up_to = running_count(listed >> first);
        const HalfVec before = hn::ShiftLeftBytes<1>(half_row, up_to);
        const HalfVec found = hn::TableLookupBytes(hn::LoadU(half_row, exceptions), before);
        hn::StoreU(hn::IfThenElse(hn::Eq(up_to, before), usual, found), half_row, cells + first);
        exceptions += std::popcount(listed << half_size);
    }
}

HWY_INLINE void fill_row(uint8_t value, uint8_t* cells) {
    for (size_t first = 0; first < chunk_size; first += byte_lanes) {
        hn::StoreU(hn::Set(bytes, value), bytes, cells + first);
    }
}

HWY_INLINE void expand_rows(const Slice& slice, uint8_t* HWY_RESTRICT cells) {
    const uint8_t* body = slice.body();
    const Heads heads(body);
    for (size_t n = 0; n < chunk_size; ++n) {
        fill_row(heads.fills[n], cells + n * chunk_size);
    }
    for_each_row(heads.runs, [&](size_t n) HWY_ATTR { expand_runs(row_body(body, n), cells + n * chunk_size); });
    for_each_row(heads.sparse, [&](size_t n) HWY_ATTR { expand_sparse(row_body(body, n), cells + n * chunk_size); });
    for_each_row(heads.dense,
                 [&](size_t n) HWY_ATTR { std::memcpy(cells + n * chunk_size, row_body(body, n), chunk_size); });
}

// Interleaving 16 lines four times over transposes each 16 by 16 block of them.
HWY_INLINE void transpose(const uint8_t* HWY_RESTRICT from, uint8_t* HWY_RESTRICT to) {
    constexpr size_t block = 16;
    for (size_t top = 0; top < chunk_size; top += block) {
        for (size_t left = 0; left < chunk_size; left += byte_lanes) {
            ByteVec lines[block];
            for (size_t n = 0; n < block; ++n) {
                lines[n] = hn::LoadU(bytes, from + (top + n) * chunk_size + left);
            }
            for (int round = 0; round < 4; ++round) {
                ByteVec mixed[block];
                for (size_t n = 0; n < block / 2; ++n) {
                    mixed[2 * n] = hn::InterleaveLower(bytes, lines[n], lines[n + block / 2]);
                    mixed[2 * n + 1] = hn::InterleaveUpper(bytes, lines[n], lines[n + block / 2]);
                }
                for (size_t n = 0; n < block; ++n) {
                    lines[n] = mixed[n];
                }
            }
            for (size_t n = 0; n < block; ++n) {
                uint8_t* line = to + (left + n) * chunk_size + top;
#if HWY_MAX_BYTES > 16
                const hn::Half<ByteTag> half;
                hn::StoreU(hn::LowerHalf(half, lines[n]), half, line);
                hn::StoreU(hn::UpperHalf(half, lines[n]), half, line + block * chunk_size);
#else
                hn::StoreU(lines[n], bytes, line);
#endif
            }
        }
    }
}

// A shuffle gives zero for an index with its top bit set, and the addition sets that bit outside the block.
template <size_t Count>
HWY_INLINE void look_up(const uint8_t* HWY_RESTRICT indices, std::span<const uint8_t> table,
                        uint8_t* HWY_RESTRICT flags) {
    const ByteVec top_bit_if_outside = hn::Set(bytes, 0x80 - PaletteFlags::block_size);
    for (size_t start = 0; start < table.size(); start += PaletteFlags::block_size) {
        const ByteVec block = hn::LoadDup128(bytes, &table[start]);
        const ByteVec first_index = hn::Set(bytes, static_cast<uint8_t>(start));
#pragma GCC unroll 8
        for (size_t cell = 0; cell < Count; cell += byte_lanes) {
            const ByteVec places = hn::Sub(hn::LoadU(bytes, indices + cell), first_index);
            const ByteVec found = hn::TableLookupBytesOr0(block, hn::SaturatedAdd(places, top_bit_if_outside));
            hn::StoreU(start == 0 ? found : hn::Or(found, hn::LoadU(bytes, flags + cell)), bytes, flags + cell);
        }
    }
}

HWY_INLINE RowBits row_with_flag(const uint8_t* flags, int flag) {
    RowBits row = 0;
    for (size_t first = 0; first < chunk_size; first += byte_lanes) {
        const auto moved = hn::ShiftLeftSame(hn::BitCast(words, hn::LoadU(bytes, flags + first)), 7 - flag);
        const hn::RebindToSigned<ByteTag> signed_bytes;
        row |= bits_of(signed_bytes, hn::Lt(hn::BitCast(signed_bytes, moved), hn::Zero(signed_bytes))) << first;
    }
    return row;
}

HWY_INLINE void edge_indices(const Slice& slice, Face side, uint8_t* HWY_RESTRICT cells) {
    const uint8_t* body = slice.body();
    const bool at_start = side == Face::west || side == Face::north;
    if ((slice.kind() == SliceKind::along_z) == (axis_of(side) == 0)) {
        const int n = at_start ? 0 : last;
        const Row row = slice.row(n);
        if (row.kind() == RowKind::uniform) {
            fill_row(static_cast<uint8_t>(row.value(0)), cells);
        } else if (row.kind() == RowKind::runs) {
            expand_runs(row_body(body, n), cells);
        } else if (row.kind() == RowKind::sparse) {
            expand_sparse(row_body(body, n), cells);
        } else {
            std::memcpy(cells, row_body(body, n), chunk_size);
        }
        return;
    }

    const Heads heads(body);
    std::memcpy(cells, heads.fills.data(), chunk_size);
    for_each_row(heads.runs | heads.sparse, [&](size_t n) HWY_ATTR {
        const uint8_t* row = row_body(body, n);
        const RowBits bits = slab::load<RowBits>(row, 0);
        const unsigned is_runs = (heads.runs >> n) & 1U;
        const unsigned place =
            at_start ? (bits & 1U) - is_runs : (std::popcount(bits) - is_runs) * (is_runs | bits >> last);
        cells[n] = row[values_offset + place];
    });
    for_each_row(heads.dense, [&](size_t n) HWY_ATTR { cells[n] = row_body(body, n)[at_start ? 0 : last]; });
}

HWY_INLINE RowBits differing_cells(const StateId* a, const StateId* b) {
    RowBits same = 0;
    for (size_t first = 0; first < chunk_size; first += word_lanes) {
        same |= bits_of(words, hn::Eq(hn::LoadU(words, a + first), hn::LoadU(words, b + first))) << first;
    }
    return ~same;
}

} // namespace

void read_slice(const Slice& slice, const PaletteFlags& flags, unsigned wanted, ByFlag<SliceBits>& masks,
                SliceIndices& indices) {
    HWY_ALIGN SliceIndices scratch; // NOLINT(*-member-init): written before it is read
    if (slice.is_wide()) [[unlikely]] {
        for (int cell = 0; cell < chunk_area; ++cell) {
            scratch[cell] = static_cast<uint8_t>(flags[slice.at(cell % chunk_size, cell / chunk_size)]);
        }
    } else {
        const bool along_z = slice.kind() == SliceKind::along_z;
        expand_rows(slice, along_z ? scratch.data() : indices.data());
        if (along_z) {
            transpose(scratch.data(), indices.data());
        }
        look_up<chunk_area>(indices.data(), flags.table(), scratch.data());
    }

    for (; wanted != 0; wanted &= wanted - 1) {
        const int flag = std::countr_zero(wanted);
#pragma GCC unroll 32
        for (size_t z = 0; z < chunk_size; ++z) {
            masks[flag][z] = row_with_flag(&scratch[z * chunk_size], flag);
        }
    }
}

ByFlag<RowBits> read_edge(const Slice& slice, Face side, const PaletteFlags& flags) {
    RowBytes found; // NOLINT(*-member-init): written before it is read
    if (slice.is_wide()) [[unlikely]] {
        const int across = side == Face::west || side == Face::north ? 0 : last;
        for (int n = 0; n < chunk_size; ++n) {
            found[n] = static_cast<uint8_t>(flags[axis_of(side) == 0 ? slice.at(across, n) : slice.at(n, across)]);
        }
    } else {
        RowBytes indices; // NOLINT(*-member-init): likewise
        edge_indices(slice, side, indices.data());
        look_up<chunk_size>(indices.data(), flags.table(), found.data());
    }
    return {row_with_flag(found.data(), 0), row_with_flag(found.data(), 1), row_with_flag(found.data(), 2),
            row_with_flag(found.data(), 3)};
}

void mark_equal(const uint8_t* a, const uint8_t* b, RowBits* HWY_RESTRICT rows) {
#pragma GCC unroll 16
    for (size_t z = 0; z < chunk_size; ++z) {
        RowBits row = 0;
        for (size_t x = 0; x < chunk_size; x += byte_lanes) {
            const size_t cell = z * chunk_size + x;
            row |= bits_of(bytes, hn::Eq(hn::LoadU(bytes, a + cell), hn::LoadU(bytes, b + cell))) << x;
        }
        rows[z] = row;
    }
}

void mark_changes(std::span<const StateId, chunk_area> cells, SliceBits& along_x, SliceBits& along_z) {
    along_x[0] = differing_cells(&cells[0], &cells[1]) << 1U | 1U;
    along_z[0] = whole_row;
    for (size_t z = 1; z < chunk_size; ++z) {
        const StateId* row = &cells[z * chunk_size];
        along_x[z] = differing_cells(row, row - 1) | 1U;
        along_z[z] = differing_cells(row, row - chunk_size);
    }
}

} // namespace farvox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farvox {

HWY_EXPORT(read_slice);
HWY_EXPORT(read_edge);
HWY_EXPORT(mark_equal);
HWY_EXPORT(mark_changes);

void read_slice(const Slice& slice, const PaletteFlags& flags, unsigned wanted, ByFlag<SliceBits>& masks,
                SliceIndices& indices) {
    HWY_DYNAMIC_DISPATCH(read_slice)(slice, flags, wanted, masks, indices);
}

ByFlag<RowBits> read_edge(const Slice& slice, Face side, const PaletteFlags& flags) {
    return HWY_DYNAMIC_DISPATCH(read_edge)(slice, side, flags);
}

void mark_equal(const uint8_t* a, const uint8_t* b, RowBits* rows) {
    HWY_DYNAMIC_DISPATCH(mark_equal)(a, b, rows);
}

void mark_changes(std::span<const StateId, chunk_area> cells, SliceBits& along_x, SliceBits& along_z) {
    HWY_DYNAMIC_DISPATCH(mark_changes)(cells, along_x, along_z);
}

} // namespace farvox
#endif
