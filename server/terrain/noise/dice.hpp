// Random numbers that depend only on a seed, a purpose and a place.
#pragma once

#include "common/base/bytes.hpp"

namespace farvox::server {

// An independent seed for each use of randomness.
inline uint64_t seed_for(uint64_t seed, std::string_view purpose) {
    return hash_bytes(bytes_of(purpose), seed);
}

// C++ leaves the order of a call's arguments and of an operator's operands open, so roll once per statement, or inside
// braces.
class Dice {
public:
    explicit constexpr Dice(uint64_t seed, int32_t x = 0, int32_t z = 0)
        : state_(seed + static_cast<uint32_t>(x) * 0xc2b2ae3d27d4eb4fULL +
                 static_cast<uint32_t>(z) * 0x165667b19e3779f9ULL) {}

    constexpr uint64_t bits() { return mix_bits(state_ += 0x9e3779b97f4a7c15ULL); }

    // In [0, 1).
    constexpr float unit() { return static_cast<float>(static_cast<int32_t>(bits() >> 40U)) * 0x1p-24F; }

    constexpr float between(float low, float high) { return low + (high - low) * unit(); }
    constexpr bool chance(float probability) { return unit() < probability; }

    // Both ends included.
    constexpr int integer(int low, int high) {
        return low + static_cast<int>((bits() >> 32U) * static_cast<uint64_t>(high - low + 1) >> 32U);
    }

private:
    uint64_t state_;
};

} // namespace farvox::server
