// Repeatable randomness for patterns and particles.
#pragma once

#include <cstdint>

namespace farvox::client {

// A number in [0, 1) that depends on every bit of its arguments.
constexpr float scatter(int32_t a, int32_t b, int32_t c) {
    uint32_t bits = static_cast<uint32_t>(a) * 0x9e3779b1U ^ static_cast<uint32_t>(b) * 0x85ebca77U ^
                    static_cast<uint32_t>(c + 1) * 0xc2b2ae3dU;
    bits = (bits ^ bits >> 15U) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12U) * 0x297a2d39U;
    return static_cast<float>((bits ^ bits >> 15U) >> 8U) / (1U << 24U);
}

} // namespace farvox::client
