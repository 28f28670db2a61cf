// The machine's limit for any step that reads or writes bytes.
#pragma once

#include "tests/bench/report.hpp"

#include <array>
#include <cstring>
#include <memory>

namespace farvox {

// By memcpy, between two buffers of the size of a flat chunk, which the cache holds. The median of five.
inline double copied_bytes_per_second() {
    constexpr size_t size = size_t{64} * 1024;
    constexpr int copies = 100;

    // Some processors copy ten times slower between addresses that are nearly a whole number of pages apart.
    struct alignas(64) Buffers {
        std::array<uint8_t, size + 2048> from{};
        std::array<uint8_t, size> to{};
    };
    const auto buffers = std::make_unique<Buffers>();
    void* (*volatile copy)(void*, const void*, size_t) = &std::memcpy; // so that no copy is optimised away

    std::vector<double> seconds(5);
    std::ranges::generate(seconds, [&] {
        return cpu_seconds([&] {
            for (int n = 0; n < copies; ++n) {
                copy(buffers->to.data(), buffers->from.data(), size);
            }
        });
    });
    return double{size} * copies / median(seconds);
}

} // namespace farvox
