#include "server/editing/revert_plan.hpp"

#include "common/base/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace farvox {
namespace {

enum class Author : uint8_t { target, other, nature };

// One cell, on the way back through its changes.
struct Walk {
    CellPlan plan;
    HistoryId cancelled_from = INT64_MAX;
    bool met_other = false;
    bool met_target = false;

    template <typename Content>
    void pass(Reversal<Content>& side, const CellChange<Content>& change, HistoryId row, Author author) {
        if (!side.present) {
            side.present = change.after;
        }
        if (row >= cancelled_from || author == Author::nature) {
            return;
        }
        if (author == Author::target) {
            met_target = true;
            if (!met_other) {
                side.wanted = change.before;
                plan.back_to = row;
            }
        } else if (change.back_to != 0) {
            cancelled_from = change.back_to;
        } else {
            met_other = true;
        }
    }
};

Author author_of(const HistoryRow& row, const RevertTarget& target) {
    const Cause cause{.player = row.actor, .operation = row.operation, .indirect = row.indirect};
    if (target.includes(cause, row.time)) {
        return Author::target;
    }
    return is_natural(cause) ? Author::nature : Author::other;
}

} // namespace

bool RevertTarget::includes(const Cause& cause, UnixTime time) const {
    return operation != 0 ? cause.operation == operation : time >= since && fold_case(cause.player) == folded_name;
}

bool is_natural(const Cause& cause) {
    return cause.indirect && cause.player.empty() && cause.operation == 0;
}

Result<ChunkPlan> plan_revert(const HistoryReader& history, const RevertTarget& target, ChunkKey key, HistoryRange rows,
                              size_t state_count) {
    std::unordered_map<uint16_t, Walk> walks;
    const auto read = [&](const HistoryRow& row) -> Result<bool> {
        const Result<ChunkChanges> changes = changes_of(row, state_count);
        FARVOX_TRY(changes);
        const Author author = author_of(row, target);
        std::for_each(changes->states.rbegin(), changes->states.rend(), [&](const StateChange& change) {
            Walk& walk = walks[change.cell];
            walk.pass(walk.plan.state, change, row.id, author);
        });
        std::for_each(changes->data.rbegin(), changes->data.rend(), [&](const DataChange& change) {
            Walk& walk = walks[change.cell];
            walk.pass(walk.plan.data, change, row.id, author);
        });
        return true;
    };
    FARVOX_TRY(history.visit(key, rows, read));

    ChunkPlan plan{key};
    for (auto& [cell, walk] : walks) {
        walk.plan.cell = cell;
        if (walk.plan.state.changes() || walk.plan.data.changes()) {
            plan.cells.push_back(std::move(walk.plan));
        } else if (walk.met_target && walk.plan.back_to == 0) {
            ++plan.spared;
        }
    }
    std::ranges::sort(plan.cells, {}, &CellPlan::cell);
    return plan;
}

Result<ChunkChanges> changes_of(const HistoryRow& row, size_t state_count) {
    Result<ChunkChanges> changes = decode_changes(row.changes, state_count);
    if (!changes) {
        return fail("row {} of the history is damaged: {}", row.id, changes.error().message);
    }
    return changes;
}

} // namespace farvox
