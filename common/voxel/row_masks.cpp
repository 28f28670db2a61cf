// A row is a mask and a list of values, and a cell's place in the list is the count of the mask's bits up to it. So
// half a row expands with one shuffle, whatever its runs. Only the rows that a slice lists are expanded.

// The scalar form too, as the measure of what the vectors gain.
#define HWY_COMPILE_ALL_ATTAINABLE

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
using WordTag = hn::CappedTag<uint16_t, chunk_size / 2>;
using ByteVec = hn::Vec<ByteTag>;

constexpr ByteTag bytes;
constexpr WordTag words;
constexpr size_t byte_lanes = hn::MaxLanes(bytes);
constexpr size_t word_lanes = hn::MaxLanes(words);
constexpr int last = chunk_size - 1;

// Where a row's values start, if it has a mask.
constexpr size_t values_offset = sizeof(RowBits);

template <typename Tag, typename Mask>
HWY_INLINE RowBits bits_of(Tag tag, Mask mask) {
    std::conditional_t<(hn::MaxLanes(Tag()) > 16), uint32_t,
                       std::conditional_t<(hn::MaxLanes(Tag()) > 8), uint16_t, uint8_t>>
        bits;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t*>(&bits));
    return bits;
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void expand(const Row& row, uint8_t* cells) {
    for (int cell = 0; cell < chunk_size; ++cell) {
        cells[cell] = static_cast<uint8_t>(row.at(cell));
    }
}

HWY_INLINE void expand_runs(const uint8_t* row, uint8_t* cells) {
    expand(Row(RowKind::runs, row, false), cells);
}

HWY_INLINE void expand_sparse(const uint8_t* row, uint8_t* cells) {
    expand(Row(RowKind::sparse, row, false), cells);
}

HWY_INLINE void transpose(const uint8_t* HWY_RESTRICT from, uint8_t* HWY_RESTRICT to) {
    for (int cell = 0; cell < chunk_area; ++cell) {
        to[cell] = from[cell % chunk_size * chunk_size + cell / chunk_size];
    }
}

HWY_INLINE ByteVec look_up(ByteVec indices, std::span<const uint8_t> table) {
    return hn::Set(bytes, table[hn::GetLane(indices)]);
}

#else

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

// The same for the low 16 bits of `bits`.
HWY_INLINE HalfVec running_count(RowBits bits) {
    constexpr hn::Full64<uint8_t> quarter;
    static constexpr uint8_t carry[half_size] = {128, 128, 128, 128, 128, 128, 128, 128, 7, 7, 7, 7, 7, 7, 7, 7};
    const HalfVec counts = hn::Combine(half_row, hn::LoadU(quarter, running_counts[(bits >> 8U) & 0xffU].data()),
                                       hn::LoadU(quarter, running_counts[bits & 0xffU].data()));
    return hn::Add(counts, hn::TableLookupBytesOr0(counts, hn::LoadU(half_row, carry)));
}

HWY_INLINE void expand_runs(const uint8_t* row, uint8_t* cells) {
    const RowBits starts = slab::load<RowBits>(row) & ~1U;
    const uint8_t* values = row + values_offset;
    const uint8_t* later_values = values + std::popcount(starts << (half_size - 1));
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(half_row, values), running_count(starts)), half_row, cells);
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(half_row, later_values), running_count(starts >> half_size & ~1U)),
               half_row, cells + half_size);
}

HWY_INLINE void expand_sparse(const uint8_t* row, uint8_t* cells) {
    const RowBits marked = slab::load<RowBits>(row);
    const HalfVec usual = hn::Set(half_row, row[values_offset]);
    const uint8_t* exceptions = row + values_offset + 1;
    for (unsigned first = 0; first < chunk_size; first += half_size) {
        const HalfVec up_to = running_count(marked >> first);
        const HalfVec before = hn::ShiftLeftBytes<1>(half_row, up_to);
        const HalfVec found = hn::TableLookupBytes(hn::LoadU(half_row, exceptions), before);
        hn::StoreU(hn::IfThenElse(hn::Eq(up_to, before), usual, found), half_row, cells + first);
        exceptions += std::popcount(marked << half_size);
    }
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
HWY_INLINE ByteVec look_up(ByteVec indices, std::span<const uint8_t> table) {
    if (table.size() == PaletteFlags::block_size) [[likely]] {
        return hn::TableLookupBytes(hn::LoadDup128(bytes, table.data()), indices);
    }
    const ByteVec top_bit_if_outside = hn::Set(bytes, 0x80 - PaletteFlags::block_size);
    const ByteVec top_bit_and_place = hn::Set(bytes, 0x8F); // only x86 ignores the bits between by itself
    ByteVec found = hn::Zero(bytes);
    for (size_t start = 0; start < table.size(); start += PaletteFlags::block_size) {
        const ByteVec places = hn::And(hn::SaturatedAdd(indices, top_bit_if_outside), top_bit_and_place);
        found = hn::Or(found, hn::TableLookupBytesOr0(hn::LoadDup128(bytes, &table[start]), places));
        indices = hn::Sub(indices, hn::Set(bytes, PaletteFlags::block_size));
    }
    return found;
}

#endif

template <size_t Count>
HWY_INLINE void fill(PaletteIndex value, uint8_t* cells) {
#pragma GCC unroll 32
    for (size_t first = 0; first < Count; first += byte_lanes) {
        hn::StoreU(hn::Set(bytes, static_cast<uint8_t>(value)), bytes, cells + first);
    }
}

// Of a slice that is not wide.
HWY_INLINE void expand_row(const uint8_t* body, slab::RowHead head, uint8_t* cells) {
    const auto kind = static_cast<RowKind>(head & slab::kind_mask);
    const auto rest = static_cast<uint16_t>(head >> slab::kind_bits);
    if (kind == RowKind::runs) [[likely]] {
        expand_runs(body + rest, cells);
    } else if (kind == RowKind::sparse) {
        expand_sparse(body + rest, cells);
    } else if (kind == RowKind::uniform) {
        fill<chunk_size>(rest, cells);
    } else {
        std::memcpy(cells, body + rest, chunk_size);
    }
}

// Swaps the rows and bits of a 32 by 32 matrix. The top bits of byte n of every row are one row of the result.
HWY_INLINE void transpose_bits(SliceBits& rows) {
    const hn::RebindToSigned<ByteTag> signed_bytes;
    SliceBits result{};
    for (size_t first = 0; first < chunk_size; first += byte_lanes) {
        ByteVec parts[sizeof(RowBits)];
        hn::LoadInterleaved4(bytes, reinterpret_cast<const uint8_t*>(&rows[first]), parts[0], parts[1], parts[2],
                             parts[3]);
#pragma GCC unroll 32
        for (int bit = last; bit >= 0; --bit) {
            ByteVec& part = parts[bit / 8];
            const auto top_bits = hn::Lt(hn::BitCast(signed_bytes, part), hn::Zero(signed_bytes));
            result[bit] |= bits_of(signed_bytes, top_bits) << first;
            part = hn::Add(part, part);
        }
    }
    rows = result;
}

// Of 32 palette indices, those that have a flag.
HWY_INLINE RowBits row_with_flag(const uint8_t* indices, std::span<const uint8_t> table, int flag) {
    const ByteVec flag_bit = hn::Set(bytes, static_cast<uint8_t>(1U << flag));
    RowBits row = 0;
    for (size_t first = 0; first < chunk_size; first += byte_lanes) {
        row |= bits_of(bytes, hn::TestBit(look_up(hn::LoadU(bytes, indices + first), table), flag_bit)) << first;
    }
    return row;
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 && !defined(HWY_DISABLE_BMI2_FMA)

// Where bits can be deposited, a row need not be expanded: its values' flags are spread over its mask.
HWY_INLINE RowBits stored_row_with_flag(const uint8_t* body, slab::RowHead head, std::span<const uint8_t> table,
                                        int flag) {
    const auto kind = static_cast<RowKind>(head & slab::kind_mask);
    const size_t rest = head >> slab::kind_bits;
    if (kind == RowKind::uniform || kind == RowKind::dense) [[unlikely]] {
        return kind == RowKind::uniform ? row_of(table[rest], flag) : row_with_flag(body + rest, table, flag);
    }
    const RowBits bits = slab::load<RowBits>(body + rest);
    const RowBits values = row_with_flag(body + rest + values_offset, table, flag);
    if (kind == RowKind::sparse) [[unlikely]] {
        return _pdep_u32(values >> 1U, bits) | (row_of(values, 0) & ~bits);
    }

    // The cells from each start that gains the flag up to the next that loses it.
    return _pdep_u32(values << 1U & ~values, bits) - _pdep_u32(values & ~(values << 1U), bits);
}

#else

HWY_INLINE RowBits stored_row_with_flag(const uint8_t* body, slab::RowHead head, std::span<const uint8_t> table,
                                        int flag) {
    std::array<uint8_t, chunk_size> cells; // NOLINT(*-member-init): filled next
    expand_row(body, head, cells.data());
    return row_with_flag(cells.data(), table, flag);
}

#endif

HWY_INLINE RowBits wide_row_with_flag(const Row& row, const PaletteFlags& flags, int flag) {
    RowBits found = 0;
    row.for_each_run([&](RowBits run, PaletteIndex value) HWY_ATTR { found |= run & row_of(flags[value], flag); });
    return found;
}

// The first or last cell of each listed row.
HWY_INLINE void expand_row_ends(const Slice slice, bool at_start, uint8_t* HWY_RESTRICT cells) {
    const uint8_t* body = slice.body().data();
    int place = 0;
    for (RowBits rest = slice.listed(); rest != 0; rest &= rest - 1) {
        const slab::RowHead head = slice.head(place++);
        const auto kind = static_cast<RowKind>(head & slab::kind_mask);
        const size_t offset = head >> slab::kind_bits;
        uint8_t& cell = cells[std::countr_zero(rest)];
        if (kind == RowKind::runs) [[likely]] {
            const int value = at_start ? 0 : std::popcount(slab::load<RowBits>(body + offset)) - 1;
            cell = body[offset + values_offset + value];
        } else if (kind == RowKind::sparse) {
            const RowBits bits = slab::load<RowBits>(body + offset);
            cell = body[offset + values_offset + (at_start ? bits & 1U : std::popcount(bits) * (bits >> last))];
        } else {
            cell = kind == RowKind::uniform ? static_cast<uint8_t>(offset) : body[offset + (at_start ? 0 : last)];
        }
    }
}

HWY_INLINE void expand_edge(const Slice& slice, Face side, uint8_t* HWY_RESTRICT cells) {
    const bool at_start = side == Face::west || side == Face::north;
    fill<chunk_size>(slice.usual(), cells);
    if ((slice.kind() == SliceKind::along_z) != (axis_of(side) == 0)) {
        expand_row_ends(slice, at_start, cells);
    } else if (has_bit(slice.listed(), at_start ? 0 : last)) {
        expand_row(slice.body().data(), slice.head(at_start ? 0 : std::popcount(slice.listed()) - 1), cells);
    }
}

HWY_INLINE RowBits wide_edge_with_flag(const Slice& slice, Face side, const PaletteFlags& flags, int flag) {
    const int across = side == Face::west || side == Face::north ? 0 : last;
    RowBits found = 0;
    for (int n = 0; n < chunk_size; ++n) {
        found |= row_of(flags[axis_of(side) == 0 ? slice.at(across, n) : slice.at(n, across)], flag) & 1U << n;
    }
    return found;
}

HWY_INLINE RowBits differing_cells(const StateId* a, const StateId* b) {
    RowBits same = 0;
    for (size_t first = 0; first < chunk_size; first += word_lanes) {
        same |= bits_of(words, hn::Eq(hn::LoadU(words, a + first), hn::LoadU(words, b + first))) << first;
    }
    return ~same;
}

// Fills the masks for the listed rows in `chosen`, which `narrow_row(n, place, table, flag)` reads.
template <typename NarrowRow>
HWY_INLINE void fill_masks(const Slice slice, RowBits chosen, const PaletteFlags& flags, unsigned wanted,
                           ByFlag<SliceBits>& masks, NarrowRow narrow_row) {
    const std::span<const uint8_t> table = flags.table();
    const int first_place = std::popcount(slice.listed() & ~chosen & (chosen - 1));
    for (; wanted != 0; wanted &= wanted - 1) {
        const int flag = std::countr_zero(wanted);
        const RowBits usual = row_of(table[slice.usual()], flag);
        SliceBits& mask = masks[flag];
        mask.fill(usual);

        RowBits unusual = 0;
        const auto read_rows = [&](auto read) HWY_ATTR {
            int place = first_place;
            for (RowBits rest = chosen; rest != 0; rest &= rest - 1) {
                const int n = std::countr_zero(rest);
                mask[n] = read(n, place++);
                unusual |= mask[n] ^ usual;
            }
        };
        if (table.size() == PaletteFlags::block_size) {
            // A loop of its own for the usual palette, which then stays in a register.
            std::array<uint8_t, PaletteFlags::block_size> block; // NOLINT(*-member-init): filled next
            std::memcpy(block.data(), table.data(), block.size());
            read_rows([&](int n, int place) HWY_ATTR { return narrow_row(n, place, block, flag); });
        } else if (!slice.is_wide()) {
            read_rows([&](int n, int place) HWY_ATTR { return narrow_row(n, place, table, flag); });
        } else {
            read_rows([&](int n, int) HWY_ATTR { return wide_row_with_flag(slice.row(n), flags, flag); });
        }
        if (slice.kind() == SliceKind::along_z && unusual != 0) {
            transpose_bits(mask);
        }
    }
}

} // namespace

HWY_FLATTEN void read_slice(const Slice& stored, const PaletteFlags& flags, unsigned wanted, ByFlag<SliceBits>& masks,
                            SliceIndices& indices) {
    const Slice slice = stored; // a copy, which stores of bytes cannot change
    const bool along_z = slice.kind() == SliceKind::along_z;
    HWY_ALIGN SliceIndices scratch; // NOLINT(*-member-init): written before it is read
    uint8_t* rows = along_z ? scratch.data() : indices.data();
    fill<chunk_area>(slice.usual(), rows);
    int place = 0;
    for (RowBits rest = slice.is_wide() ? 0 : slice.listed(); rest != 0; rest &= rest - 1) {
        expand_row(slice.body().data(), slice.head(place++), rows + std::countr_zero(rest) * size_t{chunk_size});
    }

    fill_masks(slice, slice.listed(), flags, wanted, masks,
               [&](int n, int, std::span<const uint8_t> table, int flag)
                   HWY_ATTR { return row_with_flag(rows + n * size_t{chunk_size}, table, flag); });
    if (along_z) {
        transpose(rows, indices.data());
    }
}

HWY_FLATTEN void read_slice_part(const Slice& stored, SlicePart part, const PaletteFlags& flags, unsigned wanted,
                                 ByFlag<SliceBits>& masks) {
    const Slice slice = stored;
    const RowBits chosen = slice.listed() & (slice.kind() == SliceKind::along_z ? part.xs : part.zs);
    fill_masks(slice, chosen, flags, wanted, masks,
               [&](int, int place, std::span<const uint8_t> table, int flag)
                   HWY_ATTR { return stored_row_with_flag(slice.body().data(), slice.head(place), table, flag); });
}

void read_side(const Chunk& chunk, Face side, RowBits slices, const PaletteFlags& flags, unsigned wanted,
               ByFlag<SliceBits>& masks) {
    const bool wide = chunk.palette().size() > slab::narrow_palette_size;
    HWY_ALIGN SliceIndices edges; // NOLINT(*-member-init): by y; written before it is read
    for (RowBits rest = wide ? 0 : slices; rest != 0; rest &= rest - 1) {
        const int y = std::countr_zero(rest);
        expand_edge(chunk.slice(y), side, &edges[y * size_t{chunk_size}]);
    }

    const std::span<const uint8_t> table = flags.table();
    for (; wanted != 0; wanted &= wanted - 1) {
        const int flag = std::countr_zero(wanted);
        for (RowBits rest = slices; rest != 0; rest &= rest - 1) {
            const int y = std::countr_zero(rest);
            masks[flag][y] = wide ? wide_edge_with_flag(chunk.slice(y), side, flags, flag)
                                  : row_with_flag(&edges[y * size_t{chunk_size}], table, flag);
        }
    }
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

void find_run_starts(std::span<const StateId, chunk_area> cells, RunStarts& starts) {
    starts.along_x[0] = differing_cells(&cells[0], &cells[1]) << 1U | 1U;
    starts.along_z[0] = whole_row;
    RowBits mixed_along_x = starts.along_x[0] != 1 ? 1 : 0;
    RowBits mixed_along_z = 0;
    for (size_t z = 1; z < chunk_size; ++z) {
        const StateId* row = &cells[z * chunk_size];
        starts.along_x[z] = differing_cells(row, row - 1) | 1U;
        starts.along_z[z] = differing_cells(row, row - chunk_size);
        mixed_along_x |= RowBits{starts.along_x[z] != 1} << z;
        mixed_along_z |= starts.along_z[z];
    }
    starts.mixed_along_x = mixed_along_x;
    starts.mixed_along_z = mixed_along_z;
    transpose_bits(starts.along_z);
}

bool uses_avx2() {
    return HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2;
}

} // namespace farvox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farvox {

HWY_EXPORT(read_slice);
HWY_EXPORT(read_slice_part);
HWY_EXPORT(read_side);
HWY_EXPORT(mark_equal);
HWY_EXPORT(find_run_starts);
HWY_EXPORT(uses_avx2);

void read_slice(const Slice& slice, const PaletteFlags& flags, unsigned wanted, ByFlag<SliceBits>& masks,
                SliceIndices& indices) {
    HWY_DYNAMIC_DISPATCH(read_slice)(slice, flags, wanted, masks, indices);
}

void read_slice_part(const Slice& slice, SlicePart part, const PaletteFlags& flags, unsigned wanted,
                     ByFlag<SliceBits>& masks) {
    HWY_DYNAMIC_DISPATCH(read_slice_part)(slice, part, flags, wanted, masks);
}

void read_side(const Chunk& chunk, Face side, RowBits slices, const PaletteFlags& flags, unsigned wanted,
               ByFlag<SliceBits>& masks) {
    HWY_DYNAMIC_DISPATCH(read_side)(chunk, side, slices, flags, wanted, masks);
}

void mark_equal(const uint8_t* a, const uint8_t* b, RowBits* rows) {
    HWY_DYNAMIC_DISPATCH(mark_equal)(a, b, rows);
}

void find_run_starts(std::span<const StateId, chunk_area> cells, RunStarts& starts) {
    HWY_DYNAMIC_DISPATCH(find_run_starts)(cells, starts);
}

bool uses_avx2() {
    return HWY_DYNAMIC_DISPATCH(uses_avx2)();
}

} // namespace farvox
#endif
