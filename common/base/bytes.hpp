// Buffers of bytes, and their hashes.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace farvox {

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;
using SharedBytes = std::shared_ptr<const Bytes>;

inline SharedBytes share(Bytes bytes) {
    return std::make_shared<const Bytes>(std::move(bytes));
}

inline ByteView bytes_of(std::string_view text) {
    return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// XXH3: the same on every machine and in every release, and not cryptographic.
uint64_t hash_bytes(ByteView bytes, uint64_t seed = 0);

// Spreads every bit of `value` over the result. One to one, and as stable as hash_bytes.
constexpr uint64_t mix_bits(uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebULL;
    return value ^ (value >> 31U);
}

} // namespace farvox
