// Turns each change of the world into history, and adds it to the commit that saves the change.
#pragma once

#include "server/editing/repeats.hpp"
#include "server/store/history/history_store.hpp"
#include "server/world/world_listener.hpp"

#include <array>
#include <set>

namespace farvox::server {

using WallClock = std::function<UnixTime()>;

// By cell of a chunk that is being put back: the first row of history that this cancels.
using RevertMarks = std::array<HistoryId, chunk_volume>;

class Recorder final : public WorldListener {
public:
    // Told of each changed block, whether or not it is recorded.
    using Observer = std::function<void(BlockPos, const Cause&)>;

    // Without `records_players` it keeps only what commands do, for undo, and nothing of mods.
    Recorder(HistoryEnd end, WallClock clock, bool records_players);

    UnixTime now() const { return clock_(); }

    OperationId new_operation() { return ++end_.last_operation; }

    // A mod's operation is dropped unless a row of the same commit belongs to it.
    void save(Operation operation) { unsaved_.operations.push_back(std::move(operation)); }
    void save(Transfer transfer);

    // One with no id is new, and is given one and the time.
    void save(Kill kill);
    bool records_players() const { return records_players_; }
    void set_records_players(bool records) { records_players_ = records; }

    // The cause for one click of a player who may undo it: an operation with no command.
    Cause edit_by_hand(const std::string& player);

    // Call before the change of blocks that goes with it. Changes to containers are recorded without being told.
    void record(const Cause& cause, TransferKind kind, BlockPos pos, std::string item, int64_t count,
                std::string taker = {});

    // Ends the rows that are open, and gives the last one's id. Later changes get higher ids, and no row up to it
    // moves.
    HistoryId seal();

    bool has_uncommitted() const { return !open_.empty() || !with_new_repeats_.empty() || !unsaved_.empty(); }

    // Until it is called with null, changes are those of a rollback or an undo, and observers are not told of them.
    void mark_reverts(const RevertMarks* marks) { marks_ = marks; }
    void add_observer(const Observer& observer) { observers_.push_back(&observer); }
    void remove_observer(const Observer& observer) { std::erase(observers_, &observer); }

    void blocks_edited(const BlocksEdited& edit) override;
    void data_edited(const DataEdited& edit) override;
    void add_to(Commit& commit) override;

private:
    struct OpenRow {
        Cause cause;
        ChunkChanges changes;
        size_t data_bytes = 0;
    };

    bool records(const Cause& cause) const { return records_players_ || (cause.operation != 0 && cause.mod.empty()); }
    void observe(BlockPos pos, const Cause& cause) const;
    HistoryId back_to(uint16_t cell) const;
    OpenRow& row_for(ChunkKey key, uint16_t cell, const Cause& cause);
    void seal(ChunkKey key, OpenRow& row);
    void save_rows();
    void drop_idle_operations();

    // Null unless the chunk's cells are followed.
    EditedChunk* note_edit(ChunkKey key, const Cause& cause);

    // Counts a change. Gives the slice that is to fold it, or null if it is an ordinary one.
    RepeatingSlice* slice_to_fold(ChunkKey key, EditedChunk& chunk, uint16_t cell, const Cause& cause);
    RepeatingSlice* find_repeating(BlockPos pos) const;
    void save_repeats(ChunkKey key, int y, RepeatingSlice& slice);
    void settle(ChunkKey key, int y, RepeatingSlice& slice);
    void forget_quiet_cells();

    HistoryEnd end_;
    WallClock clock_;
    bool records_players_;
    const RevertMarks* marks_ = nullptr;
    std::vector<const Observer*> observers_;
    std::map<ChunkKey, OpenRow> open_;
    HistoryWrite unsaved_;
    std::map<ChunkKey, EditedChunk> edited_by_mods_;
    std::set<ChunkKey> with_new_repeats_;
    UnixTime last_forgetting_ = 0;
};

} // namespace farvox::server
