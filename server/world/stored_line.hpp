// Reads a line of text that world.db holds: words, with one space between them.
#pragma once

#include "common/voxel/coords.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>

namespace farvox::server {

class StoredLine {
public:
    explicit StoredLine(std::string_view line) : rest_(line) {}

    std::string_view word() {
        const std::string_view first = rest_.substr(0, rest_.find(' '));
        rest_.remove_prefix(std::min(first.size() + 1, rest_.size()));
        is_sound_ = is_sound_ && !first.empty();
        return first;
    }

    template <typename Number>
    Number number() {
        const std::string_view digits = word();
        const char* end = digits.data() + digits.size();
        Number value = 0;
        const std::from_chars_result read = std::from_chars(digits.data(), end, value);
        is_sound_ = is_sound_ && read.ec == std::errc() && read.ptr == end;
        return value;
    }

    BlockPos position() {
        const BlockPos pos{number<int32_t>(), number<int32_t>(), number<int32_t>()};
        is_sound_ = is_sound_ && in_world(pos);
        return pos;
    }

    std::string_view rest() const { return rest_; }

    // Whether all that was read so far was there, and in range.
    bool is_sound() const { return is_sound_; }

private:
    std::string_view rest_;
    bool is_sound_ = true;
};

} // namespace farvox::server
