// The cells that are about to change, in the order of when, and their saving by chunk.
#pragma once

#include "server/nature/nature_rules.hpp"
#include "server/world/world_listener.hpp"

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

namespace farvox::server {

struct Update {
    BlockPos pos;
    const NatureRule* rule = nullptr;
    uint64_t due = 0; // a tick
    std::shared_ptr<const Cause> cause;
};

// Each player's updates wait in a queue of their own, and the queues take turns. So one builder's flood can neither
// delay the others' sand and saplings for long, nor take the room that they need.
class Schedule {
public:
    // Each stored update is due after as many ticks as it still had to wait.
    Schedule(const NatureRules& rules, std::span<const StoredUpdates> stored);

    // A cell has one update, the earliest. Returns false if the schedule is full, and so has dropped an update: the
    // last of the player who has the most.
    bool add(Update update);

    // Removes the next player's earliest update that is due. A player's updates of one tick come chunk by chunk.
    std::optional<Update> take_due(uint64_t tick);

    // Drops the updates by which these cells of a chunk would come loose.
    void keep_in_place(ChunkKey key, std::span<const CellEdit> cells);

    // The old rules must still be there.
    void change_rules(const NatureRules& rules);

    // take_due passes over the updates of these players.
    void hold(std::set<std::string> players) { held_ = std::move(players); }

    std::optional<uint64_t> next_due() const;
    size_t size() const { return size_; }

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

    Update remove(BlockPos pos);
    size_t count_of(const std::string& player) const;
    void start_round(uint64_t tick);

    const NatureRules* rules_;
    std::map<std::string, std::set<Turn>> queues_; // by player; none is empty
    size_t size_ = 0;
    std::string busiest_;           // the player with the most updates, as of this tick's start or the last add
    std::deque<std::string> round_; // those who may have an update due in `round_tick_`, next first
    std::optional<uint64_t> round_tick_;
    std::string served_last_;
    std::set<std::string> held_;
    std::unordered_map<ChunkKey, std::map<BlockPos, Update>, KeyHash> chunks_;
    std::set<ChunkKey> unsaved_;
};

} // namespace farvox::server
