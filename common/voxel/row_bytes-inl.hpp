// Turns stored rows into a byte for each cell, and looks bytes up in a palette's flags.
//
// A row is a mask and a list of values, and a cell's place in the list is the count of the mask's bits up to it. So
// half a row expands with one shuffle, whatever its runs.
#if defined(FARVOX_ROW_BYTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_ROW_BYTES_INL
#undef FARVOX_ROW_BYTES_INL
#else
#define FARVOX_ROW_BYTES_INL
#endif

#include "common/voxel/row_masks.hpp"
#include "common/voxel/vector_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::HWY_NAMESPACE {

// Where a row's values start, if it has a mask.
constexpr size_t values_offset = sizeof(RowBits);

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
        for (size_t left = 0; left < chunk_size; left += row_byte_lanes) {
            RowBytes lines[block];
            for (size_t n = 0; n < block; ++n) {
                lines[n] = hn::LoadU(row_bytes, from + (top + n) * chunk_size + left);
            }
            for (int round = 0; round < 4; ++round) {
                RowBytes mixed[block];
                for (size_t n = 0; n < block / 2; ++n) {
                    mixed[2 * n] = hn::InterleaveLower(row_bytes, lines[n], lines[n + block / 2]);
                    mixed[2 * n + 1] = hn::InterleaveUpper(row_bytes, lines[n], lines[n + block / 2]);
                }
                for (size_t n = 0; n < block; ++n) {
                    lines[n] = mixed[n];
                }
            }
            for (size_t n = 0; n < block; ++n) {
                uint8_t* line = to + (left + n) * chunk_size + top;
#if HWY_MAX_BYTES > 16
                const hn::Half<decltype(row_bytes)> half;
                hn::StoreU(hn::LowerHalf(half, lines[n]), half, line);
                hn::StoreU(hn::UpperHalf(half, lines[n]), half, line + block * chunk_size);
#else
                hn::StoreU(lines[n], row_bytes, line);
#endif
            }
        }
    }
}

#endif

// Gives the flags of the palette's entries that a vector's bytes name.
class FlagLookup {
public:
    explicit FlagLookup(const PaletteFlags& flags) : table_(flags.table()), size_(flags.size()) {}

    template <typename Tag>
    HWY_INLINE hn::Vec<Tag> operator()(Tag tag, hn::Vec<Tag> indices) const {
#if HWY_TARGET == HWY_SCALAR
        return hn::Set(tag, table_[hn::GetLane(indices)]);
#else
        if (size_ <= block_size) {
            return hn::TableLookupBytes(hn::LoadDup128(tag, table_), indices);
        }
        return among_many(tag, indices);
#endif
    }

private:
    static constexpr size_t block_size = 16; // what a shuffle reaches

#if HWY_TARGET == HWY_AVX3_DL
    // Highway has no name yet for the shuffle that reaches 128 bytes.
    HWY_INLINE ByteVec among_many(decltype(bytes) /*tag*/, ByteVec indices) const {
        const auto half = [&](const uint8_t* table) HWY_ATTR {
            return _mm512_permutex2var_epi8(hn::LoadU(bytes, table).raw, indices.raw, hn::LoadU(bytes, table + 64).raw);
        };
        return {_mm512_mask_blend_epi8(_mm512_movepi8_mask(indices.raw), half(table_), half(table_ + 128))};
    }

    HWY_INLINE RowBytes among_many(decltype(row_bytes) tag, RowBytes indices) const {
        return hn::LowerHalf(tag, among_many(bytes, {_mm512_castsi256_si512(indices.raw)}));
    }
#elif HWY_TARGET != HWY_SCALAR
    // A shuffle gives zero for an index with its top bit set, and the addition sets that bit outside the block.
    template <typename Tag>
    HWY_INLINE hn::Vec<Tag> among_many(Tag tag, hn::Vec<Tag> indices) const {
        const auto top_bit_if_outside = hn::Set(tag, 0x80 - block_size);
        const auto top_bit_and_place = hn::Set(tag, 0x8F); // only x86 ignores the bits between by itself
        auto found = hn::Zero(tag);
        for (size_t start = 0; start < size_; start += block_size) {
            const auto places = hn::SaturatedAdd(indices, top_bit_if_outside) & top_bit_and_place;
            found = found | hn::TableLookupBytesOr0(hn::LoadDup128(tag, table_ + start), places);
            indices = indices - hn::Set(tag, block_size);
        }
        return found;
    }
#endif

    const uint8_t* table_;
    [[maybe_unused]] size_t size_;
};

// The flags of 32 palette indices.
struct RowFlags {
    HWY_INLINE RowFlags(const uint8_t* indices, const FlagLookup& flags_of) { // NOLINT(*-member-init): filled here
        for (int n = 0; n < chunk_size / row_byte_lanes; ++n) {
            parts[n] = flags_of(row_bytes, hn::LoadU(row_bytes, indices + n * row_byte_lanes));
        }
    }

    // Those that have a flag, whose bit is in each byte of `flag`.
    HWY_INLINE RowBits with(RowBytes flag) const {
        return static_cast<RowBits>(bits_where<chunk_size>(
            row_bytes, [&](int first) HWY_ATTR { return hn::TestBit(parts[first / row_byte_lanes], flag); }));
    }

    RowBytes parts[chunk_size / row_byte_lanes];
};

// The cells of a stored row of runs, or a sparse one, that have a flag.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 && !defined(HWY_DISABLE_BMI2_FMA)

// Where bits can be deposited, a row need not be expanded: its values' flags are spread over its mask.
template <RowKind Kind>
struct StoredRowFlags {
    HWY_INLINE StoredRowFlags(const uint8_t* row, const FlagLookup& flags_of)
        : bits(slab::load<RowBits>(row)), of_values(row + values_offset, flags_of) {}

    HWY_INLINE RowBits with(RowBytes flag) const {
        const RowBits values = of_values.with(flag);
        if constexpr (Kind == RowKind::sparse) {
            return _pdep_u32(values >> 1U, bits) | (row_of(values, 0) & ~bits);
        }

        // The cells from each start that gains the flag up to the next that loses it.
        return _pdep_u32(values << 1U & ~values, bits) - _pdep_u32(values & ~(values << 1U), bits);
    }

    RowBits bits;
    RowFlags of_values;
};

#else

template <RowKind Kind>
struct StoredRowFlags : RowFlags {
    HWY_INLINE StoredRowFlags(const uint8_t* row, const FlagLookup& flags_of)
        : RowFlags(expanded(row).data(), flags_of) {}

    static HWY_INLINE std::array<uint8_t, chunk_size> expanded(const uint8_t* row) {
        std::array<uint8_t, chunk_size> cells; // NOLINT(*-member-init): filled next
        if constexpr (Kind == RowKind::sparse) {
            expand_sparse(row, cells.data());
        } else {
            expand_runs(row, cells.data());
        }
        return cells;
    }
};

#endif

} // namespace farvox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
