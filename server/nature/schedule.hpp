// The cells that are about to change, in the order of when, and their saving by chunk.
#pragma once

#include "server/nature/nature_rules.hpp"
#include "server/world/world_listener.hpp"

#include <set>
#include <unordered_map>

namespace farvox::server {

struct Update {
    BlockPos pos;
    const NatureRule* rule = nullptr;
    uint64_t due = 0; // a tick
    std::shared_ptr<const Cause> cause;
};

class Schedule {
public:
    // Each stored update is due after as many ticks as it still had to wait.
    Schedule(const NatureRules& rules, std::span<const StoredUpdates> stored);

    // A cell has one update, the earliest. Returns false if the schedule is full.
    bool add(Update update);

    // Removes the earliest update if it is due. Those of one tick come chunk by chunk.
    std::optional<Update> take_due(uint64_t tick);

    std::optional<uint64_t> next_due() const;
    size_t size() const { return queue_.size(); }

    // Adds the chunks whose updates have changed since the last call.
    void save(Commit& commit, uint64_t tick);

private:
    struct Turn {
        uint64_t due = 0;
        ChunkKey chunk;
        BlockPos pos;

        auto operator<=>(const Turn&) const = default;
    };

    static Turn turn_of(const Update& update) { return {update.due, chunk_of(update.pos), update.pos}; }

    const NatureRules& rules_;
    std::set<Turn> queue_;
    std::unordered_map<ChunkKey, std::map<BlockPos, Update>, KeyHash> chunks_;
    std::set<ChunkKey> unsaved_;
};

} // namespace farvox::server
