// Places in a palette, packed from the low bits up into big-endian 64-bit words, as Minecraft has them.
#pragma once

#include "common/base/bytes.hpp"

#include <algorithm>
#include <bit>

namespace farvox {

enum class Packing : bool {
    across_words, // .litematic, and Anvil before data version 2529
    within_words, // the bits at the top of a word that make no whole value are unused
};

constexpr int max_index_bits = 16;

constexpr int index_bits(size_t palette_size, int at_least) {
    return std::max(at_least, static_cast<int>(std::bit_width(std::max<size_t>(palette_size, 1) - 1)));
}

// `bits` is from 1 to max_index_bits.
constexpr size_t packed_words(size_t count, int bits, Packing packing) {
    const auto width = static_cast<size_t>(bits);
    return packing == Packing::across_words ? (count * width + 63) / 64 : (count + 64 / width - 1) / (64 / width);
}

// Fills `indices`. False if `words` has too few, or `bits` is not from 1 to max_index_bits. A value may be as large as
// its bits allow, and so past the end of its palette.
bool unpack_indices(ByteView words, int bits, Packing packing, std::span<uint16_t> indices);

// For NbtWriter::int64s.
std::vector<uint64_t> pack_indices(std::span<const uint16_t> indices, int bits, Packing packing);

} // namespace farvox
