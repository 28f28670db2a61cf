// Works out from the history alone what a rollback or an undo puts back in one chunk.
#pragma once

#include "server/store/history/history_store.hpp"
#include "server/world/world_listener.hpp"

namespace farvox::server {

// Whose changes are taken back: one operation's, or else one player's from a time on.
struct RevertTarget {
    OperationId operation = 0;
    std::string folded_name;
    UnixTime since = 0;

    bool includes(const Cause& cause, UnixTime time) const;
};

// What nobody caused, such as grass that spread. It never stands in the way of a rollback.
bool is_natural(const Cause& cause);

// One side of a cell, as the history last saw it and as it is to be.
template <typename Content>
struct Reversal {
    std::optional<Content> present;
    std::optional<Content> wanted;

    bool changes() const { return wanted && wanted != present; }
};

struct CellPlan {
    uint16_t cell = 0;
    HistoryId back_to = 0; // the first row that is cancelled
    Reversal<StateId> state;
    Reversal<std::optional<BlockData>> data;
};

struct ChunkPlan {
    ChunkKey key;
    std::vector<CellPlan> cells;
    int64_t spared = 0; // cells that stay, because someone else changed them afterwards
};

// Each cell goes back through the target's changes, from the newest, until it meets one of someone else. Changes that a
// rollback or an undo has cancelled are passed over, as if they had never been.
Result<ChunkPlan> plan_revert(const HistoryReader& history, const RevertTarget& target, ChunkKey key, HistoryRange rows,
                              size_t state_count);

// The changes of a row, or an error that names it.
Result<ChunkChanges> changes_of(const HistoryRow& row, size_t state_count);

} // namespace farvox::server
