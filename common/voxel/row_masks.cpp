// A row is a mask and a list of values, and a cell's place in the list is the count of the mask's bits up to it. So a
// whole row expands with one shuffle, whatever its runs. Rows are visited by kind, which leaves no branch to guess.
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

template <typename Value>
constexpr RowBytes by_cell(Value value) {
    RowBytes row{};
    for (unsigned cell = 0; cell < row.size(); ++cell) {
        row[cell] = static_cast<uint8_t>(value(cell));
    }
    return row;
}

constexpr RowBytes byte_of_cell = by_cell([](unsigned cell) { return cell / 8; });
constexpr RowBytes bit_of_cell = by_cell([](unsigned cell) { return 1U << (cell % 8); });
constexpr RowBytes bits_up_to_cell = by_cell([](unsigned cell) { return (2U << (cell % 8)) - 1; });

template <typename Tag, typename Mask>
HWY_INLINE RowBits bits_of(Tag tag, Mask mask) {
    std::conditional_t<(hn::MaxLanes(Tag()) > 16), uint32_t,
                       std::conditional_t<(hn::MaxLanes(Tag()) > 8), uint16_t, uint8_t>>
        bits;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t*>(&bits));
    return bits;
}

// Gives each cell from `first` on the byte of `word` that its own bit is in.
HWY_INLINE ByteVec spread_bytes(uint32_t word, size_t first) {
    const auto everywhere = hn::BitCast(bytes, hn::Set(hn::Repartition<uint32_t, ByteTag>(), word));
    return hn::TableLookupBytes(everywhere, hn::LoadU(bytes, &byte_of_cell[first]));
}

// The heads of a slice's rows.
struct Heads {
    RowBytes fills; // of the uniform rows
    RowBits uniform = 0;
    RowBits dense = 0;

    HWY_INLINE explicit Heads(const uint8_t* body) { // NOLINT(*-member-init): the loop fills them
        const hn::RebindToSigned<WordTag> signed_words;
        const hn::Rebind<uint8_t, WordTag> half_bytes;
        for (size_t n = 0; n < chunk_size; n += word_lanes) {
            const auto heads = hn::BitCast(words, hn::LoadU(bytes, body + n * sizeof(slab::RowHead)));
            const auto kinds = hn::And(heads, hn::Set(words, slab::kind_mask));
            uniform |= bits_of(words, hn::Eq(kinds, hn::Set(words, static_cast<uint16_t>(RowKind::uniform)))) << n;
            dense |= bits_of(words, hn::Eq(kinds, hn::Set(words, static_cast<uint16_t>(RowKind::dense)))) << n;
            const auto rest = hn::BitCast(signed_words, hn::ShiftRight<slab::kind_bits>(heads));
            hn::StoreU(hn::DemoteTo(half_bytes, rest), half_bytes, &fills[n]);
        }
    }
};

// A sparse row or a row of runs.
struct MaskedRow {
    const uint8_t* values;
    RowBits bits;
    unsigned runs; // 1, or 0 for a sparse row

    HWY_INLINE MaskedRow(const uint8_t* body, int n) {
        const unsigned head = slab::load<slab::RowHead>(body, n);
        values = body + (head >> slab::kind_bits) + values_offset;
        bits = slab::load<RowBits>(values - values_offset, 0);
        runs = (head & slab::kind_mask) - static_cast<unsigned>(RowKind::sparse);
    }

    HWY_INLINE uint8_t first_value() const { return values[(bits & 1U) - runs]; }
    HWY_INLINE uint8_t last_value() const { return values[(std::popcount(bits) - runs) * (runs | bits >> last)]; }

    // It must have no more values than one shuffle can reach.
    HWY_INLINE void expand(uint8_t* cells) const {
        const uint32_t bits_in_lower_bytes =
            std::popcount(bits << 24U) << 8 | std::popcount(bits << 16U) << 16 | std::popcount(bits << 8U) << 24;
        const ByteVec table = hn::LoadDup128(bytes, values);
        for (size_t first = 0; first < chunk_size; first += byte_lanes) {
            const ByteVec own_bits = hn::And(spread_bytes(bits, first), hn::LoadU(bytes, &bits_up_to_cell[first]));
            const ByteVec rank = hn::Add(hn::PopulationCount(own_bits), spread_bytes(bits_in_lower_bytes, first));
            const auto listed =
                hn::TestBit(spread_bytes(bits | (0 - runs), first), hn::LoadU(bytes, &bit_of_cell[first]));
            const ByteVec place = hn::IfThenElseZero(listed, hn::Sub(rank, hn::Set(bytes, static_cast<uint8_t>(runs))));
            hn::StoreU(hn::TableLookupBytes(table, place), bytes, cells + first);
        }
    }
};

static_assert(static_cast<int>(RowKind::runs) == static_cast<int>(RowKind::sparse) + 1);

HWY_NOINLINE void expand_cell_by_cell(const Slice& slice, int n, uint8_t* cells) {
    const Row row = slice.row(n);
    for (int cell = 0; cell < chunk_size; ++cell) {
        cells[cell] = static_cast<uint8_t>(row.at(cell));
    }
}

HWY_INLINE void expand_row(const Slice& slice, const uint8_t* body, int n, uint8_t* cells) {
    const MaskedRow row(body, n);
    if (std::popcount(row.bits) < static_cast<int>(slab::padding_bytes)) [[likely]] {
        row.expand(cells);
    } else {
        expand_cell_by_cell(slice, n, cells);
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
    for (RowBits rest = ~(heads.uniform | heads.dense); rest != 0; rest &= rest - 1) {
        const int n = std::countr_zero(rest);
        expand_row(slice, body, n, cells + n * chunk_size);
    }
    for (RowBits rest = heads.dense; rest != 0; rest &= rest - 1) {
        expand_cell_by_cell(slice, std::countr_zero(rest), cells + std::countr_zero(rest) * chunk_size);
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
template <size_t Count>
HWY_INLINE void look_up(const uint8_t* HWY_RESTRICT indices, std::span<const uint8_t> table,
                        uint8_t* HWY_RESTRICT flags) {
    const ByteVec top_bit_if_outside = hn::Set(bytes, 0x80 - PaletteFlags::block_size);
    for (size_t start = 0; start < table.size(); start += PaletteFlags::block_size) {
        const ByteVec block = hn::LoadDup128(bytes, &table[start]);
        const ByteVec first_index = hn::Set(bytes, static_cast<uint8_t>(start));
        HWY_UNROLL(8)
        for (size_t cell = 0; cell < Count; cell += byte_lanes) {
            const ByteVec places = hn::Sub(hn::LoadU(bytes, indices + cell), first_index);
            const ByteVec found = hn::TableLookupBytesOr0(block, hn::SaturatedAdd(places, top_bit_if_outside));
            hn::StoreU(start == 0 ? found : hn::Or(found, hn::LoadU(bytes, flags + cell)), bytes, flags + cell);
        }
    }
}

HWY_INLINE RowBits row_with_flag(const uint8_t* flags, int flag) {
    const ByteVec bit = hn::Set(bytes, static_cast<uint8_t>(1U << flag));
    RowBits row = 0;
    for (size_t first = 0; first < chunk_size; first += byte_lanes) {
        row |= bits_of(bytes, hn::TestBit(hn::LoadU(bytes, flags + first), bit)) << first;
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
        } else if (row.kind() == RowKind::dense) {
            expand_cell_by_cell(slice, n, cells);
        } else {
            expand_row(slice, body, n, cells);
        }
        return;
    }

    const Heads heads(body);
    std::memcpy(cells, heads.fills.data(), chunk_size);
    for (RowBits rest = ~(heads.uniform | heads.dense); rest != 0; rest &= rest - 1) {
        const MaskedRow row(body, std::countr_zero(rest));
        cells[std::countr_zero(rest)] = at_start ? row.first_value() : row.last_value();
    }
    for (RowBits rest = heads.dense; rest != 0; rest &= rest - 1) {
        cells[std::countr_zero(rest)] = static_cast<uint8_t>(slice.row(std::countr_zero(rest)).at(at_start ? 0 : last));
    }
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
