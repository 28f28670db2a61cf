// The calls that mods have still to get for blocks: their timers, and word of changes to and beside the blocks that
// they watch.
#pragma once

#include "server/world/world.hpp"

namespace farvox::server {

struct BlockCall {
    BlockPos pos;
    BlockCallKind kind = BlockCallKind::timer;
    StateId before = air; // of a change
    std::string player;   // who caused it; empty for nobody
};

// By state. A state past the end is not watched.
struct WatchedBlocks {
    std::vector<bool> changes;
    std::vector<bool> neighbours;
};

// A call that is still waiting when a commit is made goes into it. So a circuit stops and starts with the server, also
// in a crash, and a mod that comes back finds its timers due.
class BlockCalls final : public WorldListener {
public:
    struct Timer {
        std::string mod;
        StoredBlockCall call;
    };

    BlockCalls(World& world, const ModRecords& stored);

    // `tick` counts from 0 in each run.
    void advance(uint32_t tick, TimePoint now);

    // Nothing ends it. The calls that wait stay.
    void watch(const std::string& mod, std::optional<WatchedBlocks> watched);

    // A mod has one timer on a block, which must be loaded. It ends when another block takes the cell.
    Result<> start_timer(const std::string& mod, BlockPos pos, int64_t ticks, std::string player);
    void stop_timer(const std::string& mod, BlockPos pos);
    std::optional<int64_t> ticks_left(const std::string& mod, BlockPos pos) const;

    // Those of all mods, for a block that moves.
    std::vector<Timer> take_timers(BlockPos pos);
    void put_timers(BlockPos pos, const std::vector<Timer>& timers);

    // A round is the calls that are due now. Those that they cause belong to the next.
    uint64_t start_round() const { return next_turn_; }
    std::optional<BlockCall> take_due(const std::string& mod, uint64_t round);

    // Whether a mod that watches has a call due within so many ticks.
    bool has_work_within(int64_t ticks) const;

    // The world's age in ticks, from which the timers and the weather count. Every commit has it, so that no time
    // that a mod has stored lies ahead of it after a crash.
    int64_t read_age() const { return age_; }

    // The next commit has the world's age even if it has nothing else.
    void save_age() { must_save_age_ = true; }

    void blocks_edited(const BlocksEdited& edit) override;
    void add_to(Commit& commit) override;

private:
    // Those of a chunk, and of a cell, lie together.
    struct Place {
        ChunkKey chunk;
        int cell = 0;
        BlockCallKind kind = BlockCallKind::timer;
        std::string mod;

        BlockPos pos() const { return chunk.block(LocalPos::from_index(cell)); }
        auto operator<=>(const Place&) const = default;
    };

    struct Entry {
        StoredBlockCall call;
        uint64_t turn = 0; // orders the calls that are due in one tick
        bool has_row = false;
    };

    using Entries = std::map<Place, Entry>;

    struct Queue {
        std::map<std::pair<int64_t, uint64_t>, Entries::iterator> by_due;
        size_t timers = 0;
        std::optional<WatchedBlocks> watched;
        bool is_overflowing = false;
    };

    static Place place_of(BlockPos pos, BlockCallKind kind, std::string mod);

    Entry& add(Place place, StoredBlockCall call);
    Entries::iterator remove(Entries::iterator entry);
    void tell(const std::string& mod, BlockPos pos, BlockCallKind kind, StateId before, const Cause& cause);
    void end_timers_of_replaced(const BlocksEdited& edit);
    void tell_changes(const std::string& mod, const std::vector<bool>& watched, const BlocksEdited& edit);
    void tell_neighbours(const std::string& mod, const std::vector<bool>& watched, const BlocksEdited& edit);

    World& world_;
    int64_t age_at_start_;
    int64_t age_;
    TimePoint now_;
    Entries entries_;
    std::map<std::string, Queue> queues_; // by mod
    uint64_t next_turn_ = 0;
    std::set<Place> unsaved_;
    std::set<Place> stale_rows_; // of entries that are gone
    bool must_save_age_ = false;
};

} // namespace farvox::server
