// The last second's small changes by column, merged and encoded once for all the viewers that lack the same ones.
#pragma once

#include "common/base/bytes.hpp"
#include "server/world/world_listener.hpp"

#include <unordered_map>

namespace farvox::server {

// A viewer remembers the place of the first change that it has not sent. Most viewers catch up at the same moments,
// with their snapshots, and so ask for the same few runs of changes.
class ChangeLog {
public:
    using Place = uint32_t;

    // One BlocksChanged.
    struct Message {
        int32_t y = 0; // of its chunk
        bool below_floor = false;
        bool moves_sky = false;
        Bytes encoded;
    };

    Place add(const ChunkChange& change);

    // The changes of a column from `first` on, which must all have the same floor. Valid until the next call.
    std::span<const Message> since(ColumnKey key, Place first);

    // Once no viewer has a place in it.
    void clear() { columns_.clear(); }

private:
    struct Run {
        Place first = 0;
        std::vector<Message> messages;
    };

    struct ColumnLog {
        std::vector<ChunkChange> changes;
        std::vector<Run> runs; // each up to the last of `changes`
    };

    std::unordered_map<ColumnKey, ColumnLog, KeyHash> columns_;
};

} // namespace farvox::server
