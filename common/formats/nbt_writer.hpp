// Writes Minecraft Java's NBT, tag by tag.
#pragma once

#include "common/formats/nbt.hpp"

namespace farvox {

// The root is open from the start. Inside a list, names are passed over and the elements are of one type.
class NbtWriter {
public:
    explicit NbtWriter(std::string_view root_name = "");

    NbtWriter& int8(std::string_view name, int8_t value);
    NbtWriter& int16(std::string_view name, int16_t value);
    NbtWriter& int32(std::string_view name, int32_t value);
    NbtWriter& int64(std::string_view name, int64_t value);
    NbtWriter& string(std::string_view name, std::string_view utf8); // up to 65,535 bytes
    NbtWriter& int8s(std::string_view name, ByteView values);
    NbtWriter& int32s(std::string_view name, const std::vector<int32_t>& values);
    NbtWriter& int64s(std::string_view name, const std::vector<uint64_t>& values);

    // Each needs its close().
    NbtWriter& compound(std::string_view name = "");
    NbtWriter& list(std::string_view name = "");
    NbtWriter& close();

    ByteView written() const { return bytes_; }

    // Closes all that is open.
    Bytes finish();

private:
    struct Open {
        bool is_list = false;
        size_t head = 0; // of a list: where its type and count go
        uint32_t count = 0;
    };

    void start(NbtType type, std::string_view name);
    void append_text(std::string_view utf8);

    template <std::integral T>
    NbtWriter& number(NbtType type, std::string_view name, T value);

    template <std::integral T>
    NbtWriter& array(NbtType type, std::string_view name, std::span<const T> values);

    Bytes bytes_;
    std::vector<Open> open_;
};

} // namespace farvox
