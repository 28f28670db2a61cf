// Big-endian numbers in a buffer, as Minecraft and Luanti write them.
#pragma once

#include "common/base/byte_io.hpp"

namespace farvox {

template <std::integral T>
constexpr T swap_bytes(T value) {
    const auto bits = static_cast<std::make_unsigned_t<T>>(value);
    if constexpr (sizeof(T) == sizeof(uint64_t)) {
        return static_cast<T>(__builtin_bswap64(bits));
    } else if constexpr (sizeof(T) == sizeof(uint32_t)) {
        return static_cast<T>(__builtin_bswap32(bits));
    } else if constexpr (sizeof(T) == sizeof(uint16_t)) {
        return static_cast<T>(__builtin_bswap16(bits));
    } else {
        return value;
    }
}

template <std::integral T>
T load_big(const uint8_t* bytes) {
    T value = 0;
    std::memcpy(&value, bytes, sizeof(T));
    return swap_bytes(value);
}

template <std::integral T>
T read_big(ByteReader& in) {
    return swap_bytes(in.read<T>());
}

template <std::integral T>
void append_big(Bytes& out, T value) {
    append(out, swap_bytes(value));
}

} // namespace farvox
