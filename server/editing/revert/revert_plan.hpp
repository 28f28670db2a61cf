// Works out from the history alone what a rollback or an undo puts back in one chunk.
#pragma once

#include "server/editing/history_filter.hpp"
#include "server/store/history/history_store.hpp"
#include "server/world/world_listener.hpp"
#include <set>

namespace farvox::server {

// Whose changes are taken back: one operation's, or else some players' or a mod's within a scope.
struct RevertTarget {
    OperationId operation = 0;
    std::set<std::string> mods;    // also what these did for others
    std::set<std::string> players; // folded; for an operation, those whose items it moved
    ChangeScope scope;

    // Here the transfers say what to move back, whatever others have put in or taken out since.
    std::set<BlockPos> containers;

    // By who and when alone.
    bool includes(const Cause& cause, UnixTime time) const;
    bool owns_drop(const Cause& cause) const;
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

    // `data` has only the other fields, such as a mod's, and whatever items the cell holds stay in it.
    bool keeps_items = false;
};

// The target's changes to a cell stay up to this row, because someone else changed the cell afterwards.
struct BlockedCell {
    uint16_t cell = 0;
    HistoryId through_row = 0;
};

struct ChunkPlan {
    ChunkKey key;
    std::vector<CellPlan> cells;
    std::vector<BlockedCell> blocked;
    int64_t spared = 0; // the blocked cells that stay wholly as they are
};

// Each cell goes back through the target's changes, from the newest, until it meets one of someone else. Changes that a
// rollback or an undo has cancelled are passed over, as if they had never been. So is a mod's turning or switching of a
// block for someone else, and what repeats: a circuit that runs protects nothing. A change of the target's
// own that is not of the scope's kinds stays, like someone else's.
Result<ChunkPlan> plan_revert(const HistoryReader& history, const RevertTarget& target, ChunkKey key, HistoryRange rows,
                              const BlockRegistry& blocks);

std::optional<BlockData> with_items(const std::optional<BlockData>& data, std::string_view items);

Cause cause_of(const HistoryRow& row);

// The changes of a row, or an error that names it.
Result<ChunkChanges> changes_of(const HistoryRow& row, size_t state_count);

} // namespace farvox::server
