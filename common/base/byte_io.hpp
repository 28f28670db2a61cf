// Little-endian numbers in a buffer.
#pragma once

#include "common/base/bytes.hpp"

#include <array>
#include <bit>
#include <concepts>
#include <cstring>

namespace farvox {

static_assert(std::endian::native == std::endian::little);

template <std::integral T>
void append(Bytes& out, T value) {
    const auto bytes = std::bit_cast<std::array<uint8_t, sizeof(T)>>(value);
    for (const uint8_t byte : bytes) {
        out.push_back(byte);
    }
}

// Reading past the end gives zeros and is remembered, so a parser checks once, when it is done.
class ByteReader {
public:
    explicit ByteReader(ByteView bytes) : rest_(bytes) {}

    template <std::integral T>
    T read() {
        T value = 0;
        if (const ByteView bytes = take(sizeof(T)); bytes.size() == sizeof(T)) {
            std::memcpy(&value, bytes.data(), sizeof(T));
        }
        return value;
    }

    // Empty if fewer than `count` bytes are left.
    ByteView take(size_t count) {
        if (count > rest_.size()) {
            overran_ = true;
            count = 0;
        }
        const ByteView taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    ByteView rest() const { return rest_; }
    bool overran() const { return overran_; }

private:
    ByteView rest_;
    bool overran_ = false;
};

} // namespace farvox
