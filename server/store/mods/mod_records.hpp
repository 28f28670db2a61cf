// What mods keep in world.db, apart from the data that goes with a block, an entity or a stack.
#pragma once

#include "common/voxel/block_state.hpp"

#include <map>
#include <optional>
#include <string>

namespace farvox::server {

struct ModKey {
    std::string mod;
    std::string owner; // what it is kept for: empty for the world, or such as "player:alice"
    std::string key;

    auto operator<=>(const ModKey&) const = default;
};

// The numbers are stored.
enum class BlockCallKind : uint8_t {
    timer,
    change,    // of the block itself
    neighbour, // one of the six beside it has changed
};

// A mod has at most one call of each kind waiting for a block.
struct BlockCallKey {
    std::string mod;
    BlockPos pos;
    BlockCallKind kind = BlockCallKind::timer;

    auto operator<=>(const BlockCallKey&) const = default;
};

struct StoredBlockCall {
    int64_t due = 0;      // as the world's age
    StateId before = air; // the block that was there
    std::string player;   // who caused it; empty for nobody
};

// What a commit changes, or all that is stored. An empty value deletes the row.
struct ModRecords {
    std::map<ModKey, std::string> values;
    std::map<BlockCallKey, std::optional<StoredBlockCall>> block_calls;
    std::optional<int64_t> age; // the ticks for which the world has run

    bool empty() const { return values.empty() && block_calls.empty() && !age; }

    // Empties `newer`.
    void take(ModRecords& newer);
};

} // namespace farvox::server
