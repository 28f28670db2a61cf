// Turns each change of the world into history, and adds it to the commit that saves the change.
#pragma once

#include "server/store/history/history_store.hpp"
#include "server/world/world_listener.hpp"

#include <array>

namespace farvox::server {

using WallClock = std::function<UnixTime()>;

// By cell of a chunk that is being put back: the first row of history that this cancels.
using RevertMarks = std::array<HistoryId, chunk_volume>;

class Recorder final : public WorldListener {
public:
    // Told of each changed block, whether or not it is recorded.
    using Observer = std::function<void(BlockPos, const Cause&)>;

    // Without `records_players` it keeps only what commands do, for undo.
    Recorder(HistoryEnd end, WallClock clock, bool records_players);

    UnixTime now() const { return clock_(); }

    OperationId new_operation() { return ++end_.last_operation; }
    void save(Operation operation) { unsaved_.operations.push_back(std::move(operation)); }
    void save(Transfer transfer);

    // Call before the change of blocks that goes with it. Changes to containers are recorded without being told.
    void record(const Cause& cause, TransferKind kind, BlockPos pos, std::string item, int64_t count,
                std::string taker = {});

    // Ends the rows that are open, and gives the last one's id. Later changes get higher ids.
    HistoryId seal();

    bool has_uncommitted() const { return !open_.empty() || !unsaved_.empty(); }

    // Until it is called with null, changes are those of a rollback or an undo, and the observer is not told of them.
    void mark_reverts(const RevertMarks* marks) { marks_ = marks; }
    void set_observer(Observer observer) { observer_ = std::move(observer); }

    void blocks_edited(const BlocksEdited& edit) override;
    void data_edited(const DataEdited& edit) override;
    void add_to(Commit& commit) override;

private:
    struct OpenRow {
        Cause cause;
        ChunkChanges changes;
    };

    bool records(const Cause& cause) const { return records_players_ || cause.operation != 0; }
    void observe(BlockPos pos, const Cause& cause) const;
    HistoryId back_to(uint16_t cell) const;
    OpenRow& row_for(ChunkKey key, uint16_t cell, const Cause& cause);
    void seal(ChunkKey key, OpenRow& row);

    HistoryEnd end_;
    WallClock clock_;
    bool records_players_;
    const RevertMarks* marks_ = nullptr;
    Observer observer_;
    std::map<ChunkKey, OpenRow> open_;
    HistoryWrite unsaved_;
};

} // namespace farvox::server
