// What the code on rows and masks needs besides Highway's operations. Like every -inl.hpp, it is included once for each
// instruction set.
#if defined(FARVOX_VECTOR_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_VECTOR_OPS_INL
#undef FARVOX_VECTOR_OPS_INL
#else
#define FARVOX_VECTOR_OPS_INL
#endif

#include "common/voxel/row_bits.hpp"

#include <hwy/highway.h>

#include <array>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace farvox::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Up to 512 bits of each size of lane, and up to one row of cells as bytes.
constexpr hn::CappedTag<uint8_t, 64> bytes;
constexpr hn::CappedTag<uint16_t, 32> words;
constexpr hn::CappedTag<RowBits, 16> rows;
using LongRowTag = hn::CappedTag<uint64_t, 8>;
constexpr LongRowTag long_rows;
constexpr hn::CappedTag<uint8_t, chunk_size> row_bytes;

using ByteVec = hn::Vec<decltype(bytes)>;
using Words = hn::Vec<decltype(words)>;
using Rows = hn::Vec<decltype(rows)>;
using LongRows = hn::Vec<decltype(long_rows)>;
using RowBytes = hn::Vec<decltype(row_bytes)>;

constexpr int byte_lanes = hn::MaxLanes(bytes);
constexpr int word_lanes = hn::MaxLanes(words);
constexpr int row_lanes = hn::MaxLanes(rows);
constexpr int long_row_lanes = hn::MaxLanes(long_rows);
constexpr int row_byte_lanes = hn::MaxLanes(row_bytes);

// The least unsigned type with a bit for each lane.
template <typename Tag, size_t Lanes = hn::MaxLanes(Tag())>
using LaneBits =
    std::conditional_t<(Lanes > 32), uint64_t,
                       std::conditional_t<(Lanes > 16), uint32_t, std::conditional_t<(Lanes > 8), uint16_t, uint8_t>>>;

// Lane n is bit n.
template <typename Tag>
HWY_INLINE uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    LaneBits<Tag> bits = 0;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t*>(&bits));
    return bits;
}

template <typename Tag>
HWY_INLINE hn::Mask<Tag> mask_of(Tag tag, uint64_t bits) {
    return hn::LoadMaskBits(tag, reinterpret_cast<const uint8_t*>(&bits));
}

// Of `Count` lanes in a line, those for which a test holds. `test(first)` gives the mask of the vector from `first` on.
template <int Count, typename Tag, typename Test>
HWY_INLINE uint64_t bits_where(Tag tag, Test test) {
    uint64_t bits = 0;
    for (int first = 0; first < Count; first += hn::MaxLanes(Tag())) {
        bits |= bits_of(tag, test(first)) << first;
    }
    return bits;
}

// Bit n: value n of `Count` is not zero.
template <int Count, typename Tag>
HWY_INLINE uint64_t non_zero(Tag tag, const hn::TFromD<Tag>* values) {
    const uint64_t zero = bits_where<Count>(
        tag, [&](int first) HWY_ATTR { return hn::Eq(hn::LoadU(tag, values + first), hn::Zero(tag)); });
    return ~zero & ~uint64_t{0} >> (64 - Count);
}

template <int Count, typename Tag>
HWY_INLINE void fill(Tag tag, hn::TFromD<Tag> value, hn::TFromD<Tag>* out) {
    const auto values = hn::Set(tag, value);
#pragma GCC unroll 16
    for (int first = 0; first < Count; first += hn::MaxLanes(Tag())) {
        hn::StoreU(values, tag, out + first);
    }
}

// Room for `Count` entries of a list, and for what list_bits() writes past its end.
template <size_t Count>
using List = std::array<uint16_t, Count + chunk_size>;

// For each byte, the places of its set bits.
alignas(64) constexpr std::array<std::array<uint16_t, 8>, 256> places_of_bits = [] {
    std::array<std::array<uint16_t, 8>, 256> places{};
    for (unsigned byte = 0; byte < places.size(); ++byte) {
        for (unsigned bit = 0, count = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1U) != 0) {
                places[byte][count++] = static_cast<uint16_t>(bit);
            }
        }
    }
    return places;
}();

// Appends `base + n` for each set bit n, which is below `Count`, and gives the new end. Sets become lists this way, and
// lists are worked off in flat loops, because a wrongly guessed branch for each row costs more than its cells do.
template <int Count = chunk_size>
HWY_INLINE uint16_t* list_bits(RowBits bits, unsigned base, uint16_t* out) {
#if HWY_TARGET == HWY_SCALAR
    for (const int n : SetBits(bits)) {
        *out++ = static_cast<uint16_t>(base + n);
    }
    return out;
#else
#if HWY_TARGET == HWY_AVX3_DL
    if constexpr (Count > 8) {
        // Highway's Compress() zeroes the other lanes, and AMD's processors then wait for the register's last value.
        const Words all = hn::Iota(words, 0) + hn::Set(words, static_cast<uint16_t>(base));
        hn::StoreU(Words{_mm512_mask_compress_epi16(all.raw, bits, all.raw)}, words, out);
        return out + std::popcount(bits);
    }
#endif
    constexpr hn::Full128<uint16_t> eight;
    auto bases = hn::Set(eight, static_cast<uint16_t>(base));
    for (int first = 0; first < Count; first += 8) {
        const RowBits byte = bits >> first & 0xffU;
        hn::StoreU(hn::Load(eight, places_of_bits[byte].data()) + bases, eight, out);
        out += std::popcount(byte);
        bases = bases + hn::Set(eight, 8);
    }
    return out;
#endif
}

// For each lane, the one of 32 rows that it names. From AVX2 on that takes shuffles, which are quicker than a gather.
HWY_INLINE Rows look_up(const RowBits* table, Rows places) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    return {_mm512_permutex2var_epi32(hn::LoadU(rows, table).raw, places.raw, hn::LoadU(rows, table + row_lanes).raw)};
#elif HWY_TARGET == HWY_AVX2
    const auto lanes = hn::IndicesFromVec(rows, places & hn::Set(rows, row_lanes - 1));
    const auto in_half = [&](const RowBits* half) HWY_ATTR {
        return hn::IfThenElse(hn::TestBit(places, hn::Set(rows, row_lanes)),
                              hn::TableLookupLanes(hn::LoadU(rows, half + row_lanes), lanes),
                              hn::TableLookupLanes(hn::LoadU(rows, half), lanes));
    };
    return hn::IfThenElse(hn::TestBit(places, hn::Set(rows, chunk_size / 2)), in_half(table + chunk_size / 2),
                          in_half(table));
#else
    return hn::GatherIndex(rows, table, hn::BitCast(hn::RebindToSigned<decltype(rows)>(), places));
#endif
}

// Writes eight bytes: those of `from` that `order` names.
HWY_INLINE void shuffle_word(const uint8_t* from, const uint8_t* order, uint8_t* to) {
#if HWY_TARGET == HWY_SCALAR
    for (size_t n = 0; n < sizeof(uint64_t); ++n) {
        to[n] = from[order[n]];
    }
#else
    constexpr hn::Full64<uint8_t> word;
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(word, from), hn::LoadU(word, order)), word, to);
#endif
}

// As std::bit_width(), of numbers below 2 to the 31. It is a float's exponent, once no rounding can carry into that.
HWY_INLINE Rows bit_widths(Rows numbers) {
    const hn::RebindToFloat<decltype(rows)> floats;
    const auto sparse =
        hn::BitCast(hn::RebindToSigned<decltype(rows)>(), hn::AndNot(hn::ShiftRight<1>(numbers), numbers));
    constexpr RowBits exponent_of_half = 126;
    return hn::ShiftRight<23>(hn::BitCast(rows, hn::ConvertTo(floats, sparse) + hn::Set(floats, 0.5F))) -
           hn::Set(rows, exponent_of_half);
}

// A matrix of 32 by 32 bits is transposed by swapping its quarters across the diagonal, then those of each quarter, and
// so on. These are the columns that stay in the upper rows when the parts are `Size` wide.
template <int Size>
constexpr RowBits low_columns = whole_row / ((1U << Size) + 1);

// Between whole vectors, `Apart` from each other.
template <int Size, int Apart, int Count>
HWY_INLINE void swap_parts(Rows (&all)[Count]) {
    const Rows low = hn::Set(rows, low_columns<Size>);
#pragma GCC unroll 16
    for (int pair = 0; pair < Count / 2; ++pair) {
        Rows& upper = all[pair / Apart * 2 * Apart + pair % Apart];
        Rows& lower = all[pair / Apart * 2 * Apart + pair % Apart + Apart];
        const Rows differences = (hn::ShiftRight<Size>(upper) ^ lower) & low;
        lower = lower ^ differences;
        upper = upper ^ hn::ShiftLeft<Size>(differences);
    }
}

template <int Size>
HWY_INLINE void transpose_parts(Rows (&all)[chunk_size / row_lanes]) {
    if constexpr (Size >= row_lanes) {
        swap_parts<Size, Size / row_lanes>(all);
    } else {
        const Rows size = hn::Set(rows, Size);
        const auto is_lower = hn::TestBit(hn::Iota(rows, 0), size);
        const auto partners = hn::IndicesFromVec(rows, hn::Iota(rows, 0) ^ size);
        const Rows kept = hn::Set(rows, low_columns<Size>) ^ hn::VecFromMask(rows, is_lower);
        for (Rows& own : all) {
            const Rows other = hn::TableLookupLanes(own, partners);
            const Rows moved = hn::IfThenElse(is_lower, hn::ShiftRight<Size>(other), hn::ShiftLeft<Size>(other));
            own = (own & kept) | hn::AndNot(kept, moved);
        }
    }
    if constexpr (Size > 1) {
        transpose_parts<Size / 2>(all);
    }
}

// Swaps the rows and bits of 32 rows. `to` may be `from`.
HWY_INLINE void transpose_bits(const RowBits* from, RowBits* to) {
    Rows all[chunk_size / row_lanes];
    for (int n = 0; n < chunk_size / row_lanes; ++n) {
        all[n] = hn::LoadU(rows, from + n * row_lanes);
    }
    transpose_parts<chunk_size / 2>(all);
    for (int n = 0; n < chunk_size / row_lanes; ++n) {
        hn::StoreU(all[n], rows, to + n * row_lanes);
    }
}

} // namespace farvox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
