#include "common/formats/nbt_writer.hpp"

#include "common/base/text.hpp"

#include <limits>

namespace farvox {
namespace {

// Java's variant of UTF-8 has a character beyond 16 bits as two surrogates.
std::string java_utf8(std::string_view utf8) {
    std::string result;
    while (!utf8.empty()) {
        const std::string_view before = utf8;
        const char32_t character = take_character(utf8).value_or(0);
        if (character < 0x10000) {
            result += before.substr(0, before.size() - utf8.size());
            continue;
        }
        const char32_t beyond = character - 0x10000;
        for (const char32_t half : {0xD800U | beyond >> 10U, 0xDC00U | (beyond & 0x3FFU)}) {
            result += static_cast<char>(0xE0U | half >> 12U);
            result += static_cast<char>(0x80U | (half >> 6U & 0x3FU));
            result += static_cast<char>(0x80U | (half & 0x3FU));
        }
    }
    return result;
}

} // namespace

NbtWriter::NbtWriter(std::string_view root_name) {
    compound(root_name);
}

void NbtWriter::append_text(std::string_view utf8) {
    const std::string text = java_utf8(utf8);
    FARVOX_ASSERT(text.size() <= std::numeric_limits<uint16_t>::max());
    append_big(bytes_, static_cast<uint16_t>(text.size()));
    bytes_.insert(bytes_.end(), text.begin(), text.end());
}

void NbtWriter::start(NbtType type, std::string_view name) {
    if (open_.empty() || !open_.back().is_list) {
        bytes_.push_back(static_cast<uint8_t>(type));
        append_text(name);
        return;
    }
    Open& list = open_.back();
    FARVOX_ASSERT(list.count == 0 || bytes_[list.head] == static_cast<uint8_t>(type));
    bytes_[list.head] = static_cast<uint8_t>(type);
    const uint32_t count = swap_bytes(++list.count);
    std::memcpy(&bytes_[list.head + 1], &count, sizeof(count));
}

template <std::integral T>
NbtWriter& NbtWriter::number(NbtType type, std::string_view name, T value) {
    start(type, name);
    append_big(bytes_, value);
    return *this;
}

template <std::integral T>
NbtWriter& NbtWriter::array(NbtType type, std::string_view name, std::span<const T> values) {
    number(type, name, static_cast<uint32_t>(values.size()));
    for (const T value : values) {
        append_big(bytes_, value);
    }
    return *this;
}

NbtWriter& NbtWriter::int8(std::string_view name, int8_t value) {
    return number(NbtType::int8, name, value);
}

NbtWriter& NbtWriter::int16(std::string_view name, int16_t value) {
    return number(NbtType::int16, name, value);
}

NbtWriter& NbtWriter::int32(std::string_view name, int32_t value) {
    return number(NbtType::int32, name, value);
}

NbtWriter& NbtWriter::int64(std::string_view name, int64_t value) {
    return number(NbtType::int64, name, value);
}

NbtWriter& NbtWriter::string(std::string_view name, std::string_view utf8) {
    start(NbtType::string, name);
    append_text(utf8);
    return *this;
}

NbtWriter& NbtWriter::int8s(std::string_view name, ByteView values) {
    number(NbtType::int8_array, name, static_cast<uint32_t>(values.size()));
    bytes_.insert(bytes_.end(), values.begin(), values.end());
    return *this;
}

NbtWriter& NbtWriter::int32s(std::string_view name, const std::vector<int32_t>& values) {
    return array(NbtType::int32_array, name, std::span(values));
}

NbtWriter& NbtWriter::int64s(std::string_view name, const std::vector<uint64_t>& values) {
    return array(NbtType::int64_array, name, std::span(values));
}

NbtWriter& NbtWriter::compound(std::string_view name) {
    start(NbtType::compound, name);
    open_.emplace_back();
    return *this;
}

NbtWriter& NbtWriter::list(std::string_view name) {
    start(NbtType::list, name);
    open_.push_back({.is_list = true, .head = bytes_.size()});
    bytes_.push_back(static_cast<uint8_t>(NbtType::end));
    append_big(bytes_, uint32_t{0});
    return *this;
}

NbtWriter& NbtWriter::close() {
    FARVOX_ASSERT(!open_.empty());
    if (!open_.back().is_list) {
        bytes_.push_back(static_cast<uint8_t>(NbtType::end));
    }
    open_.pop_back();
    return *this;
}

Bytes NbtWriter::finish() {
    while (!open_.empty()) {
        close();
    }
    return std::move(bytes_);
}

} // namespace farvox
