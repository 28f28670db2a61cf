// What one block holds besides its state: a sign's text, or a chest's items.
#pragma once

#include <cstdint>
#include <string>

namespace farvox::server {

enum class BlockDataKind : uint8_t { sign = 1, chest = 2 };

struct BlockData {
    BlockDataKind kind = BlockDataKind::sign;
    std::string bytes;

    bool operator==(const BlockData&) const = default;
};

} // namespace farvox::server
