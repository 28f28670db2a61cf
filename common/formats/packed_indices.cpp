#include "common/formats/packed_indices.hpp"

#include "common/formats/big_endian.hpp"

#include <utility>

namespace farvox {
namespace {

// With the width known to the compiler, each word's loop unrolls into fixed shifts.
template <size_t Bits>
void unpack_within_words(const uint8_t* words, std::span<uint16_t> indices) {
    constexpr size_t per_word = 64 / Bits;
    constexpr uint64_t mask = (uint64_t{1} << Bits) - 1;
    uint16_t* out = indices.data();
    for (size_t whole = indices.size() / per_word; whole > 0; --whole, words += sizeof(uint64_t), out += per_word) {
        const auto word = load_big<uint64_t>(words);
#pragma GCC unroll 16
        for (size_t place = 0; place < per_word; ++place) {
            out[place] = static_cast<uint16_t>(word >> (place * Bits) & mask);
        }
    }
    for (size_t place = 0; place < indices.size() % per_word; ++place) {
        out[place] = static_cast<uint16_t>(load_big<uint64_t>(words) >> (place * Bits) & mask);
    }
}

constexpr auto word_unpackers = []<size_t... Less>(std::index_sequence<Less...>) {
    return std::array{&unpack_within_words<Less + 1>...};
}(std::make_index_sequence<max_index_bits>());

void unpack_across_words(const uint8_t* words, unsigned bits, std::span<uint16_t> indices) {
    const uint64_t mask = (uint64_t{1} << bits) - 1;
    uint64_t held = 0;
    unsigned held_bits = 0;
    for (uint16_t& index : indices) {
        if (held_bits >= bits) {
            index = static_cast<uint16_t>(held & mask);
            held >>= bits;
            held_bits -= bits;
            continue;
        }
        const auto word = load_big<uint64_t>(words);
        words += sizeof(uint64_t);
        index = static_cast<uint16_t>((held | word << held_bits) & mask);
        held = word >> (bits - held_bits);
        held_bits += 64 - bits;
    }
}

} // namespace

bool unpack_indices(ByteView words, int bits, Packing packing, std::span<uint16_t> indices) {
    if (bits < 1 || bits > max_index_bits ||
        words.size() / sizeof(uint64_t) < packed_words(indices.size(), bits, packing)) {
        return false;
    }
    if (packing == Packing::within_words || 64 % bits == 0) {
        word_unpackers[static_cast<size_t>(bits - 1)](words.data(), indices);
    } else {
        unpack_across_words(words.data(), static_cast<unsigned>(bits), indices);
    }
    return true;
}

std::vector<uint64_t> pack_indices(std::span<const uint16_t> indices, int bits, Packing packing) {
    const auto width = static_cast<size_t>(bits);
    std::vector<uint64_t> words(packed_words(indices.size(), bits, packing));
    size_t at = 0;
    for (const uint64_t index : indices) {
        if (packing == Packing::within_words && at % 64 + width > 64) {
            at += 64 - at % 64;
        }
        words[at / 64] |= index << (at % 64);
        if (at % 64 + width > 64) {
            words[at / 64 + 1] |= index >> (64 - at % 64);
        }
        at += width;
    }
    return words;
}

} // namespace farvox
