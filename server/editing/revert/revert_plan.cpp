#include "server/editing/revert/revert_plan.hpp"

#include "common/base/text.hpp"
#include "server/editing/join_mender.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace farvox::server {
namespace {

enum class Author : uint8_t {
    target,
    other,
    out_of_scope, // the target, with another kind of change
    nature,       // or anything else that is passed over
    others_data,  // what a mod noted on the block for someone else: that stays, but does not hold the block
};

constexpr int several_actors = -1;

// One cell, on the way back through its changes.
struct Walk {
    CellPlan plan;
    HistoryId cancelled_from = INT64_MAX;
    bool met_other = false;
    bool met_others_data = false;
    bool met_target = false;
    HistoryId blocked_row = 0;
    bool reverts_items = false; // by the history, as after a command, where otherwise the transfers move them

    // Of the changes that set met_other: who made them all, unless several did or one changed data, and whether any was
    // a direct act.
    int other_actor = 0;
    bool met_direct_other = false;

    void note_other(int actor, bool is_direct) {
        other_actor = other_actor == 0 || other_actor == actor ? actor : several_actors;
        met_direct_other = met_direct_other || is_direct;
    }

    // A later step that left the cell as it found it, as a brush stroke may, had nothing there for its undo to cancel.
    // Neither that nor grass that a later step let grow is work that an undo must spare from the one who did it.
    void forgive(int actor, StateId made) {
        if (other_actor == actor && (!met_direct_other || plan.state.present == made)) {
            met_other = false;
            met_direct_other = false;
            other_actor = 0;
        }
    }

    template <typename Content>
    void pass(Reversal<Content>& side, const CellChange<Content>& change, HistoryId row, Author author,
              int actor = several_actors, bool is_direct = true) {
        if (!side.present) {
            side.present = change.after;
        }
        if (row >= cancelled_from || author == Author::nature) {
            return;
        }
        if (author == Author::others_data) {
            met_others_data = true;
        } else if (author == Author::target) {
            met_target = true;
            blocked_row = met_other ? std::max(blocked_row, row) : 0;
            if (!met_other) {
                side.wanted = change.before;
                plan.back_to = row;
            }
        } else if (change.back_to != 0) {
            cancelled_from = change.back_to;
        } else {
            blocked_row = author == Author::out_of_scope ? std::max(blocked_row, row) : blocked_row;
            met_other = true;
            note_other(actor, is_direct);
        }
    }
};

// The walks of the cells that have changes, which in most chunks are few.
class Walks {
public:
    Walk& operator[](uint16_t cell) {
        if (places_[cell] == 0) {
            walks_.push_back({.plan = {.cell = cell}});
            places_[cell] = static_cast<uint16_t>(walks_.size());
        }
        return walks_[places_[cell] - 1];
    }

    size_t size() const { return walks_.size(); }

    // In the order of their cells.
    template <typename Visit>
    void for_each(Visit visit) {
        for (const uint16_t place : places_) {
            if (place != 0) {
                visit(walks_[place - 1]);
            }
        }
    }

private:
    std::vector<uint16_t> places_ = std::vector<uint16_t>(chunk_volume); // by cell, counted from 1
    std::vector<Walk> walks_;
};

Author author_of(const HistoryRow& row, const RevertTarget& target) {
    const Cause cause = cause_of(row);
    if (target.includes(cause, row.time)) {
        return Author::target;
    }
    return is_natural(cause) || row.repeats ? Author::nature : Author::other;
}

bool changes_only_mods_fields(const DataChange& change) {
    return field_of(change.before, items_field) == field_of(change.after, items_field) &&
           field_of(change.before, text_field) == field_of(change.after, text_field);
}

// A fence that has reached for a new neighbour holds no work of its builder. Nor, for an undo, does a door that has
// swung.
bool is_incidental(const StateChange& change, const RevertTarget& target, const BlockRegistry& blocks) {
    const bool has_swung = change.after != air && blocks[change.before].toggled == change.after;
    return (has_swung && target.operation != 0) || differ_only_in_joins(blocks, change.before, change.after);
}

// Of one change in a row whose author is `of_row`.
Author author_of(const StateChange& change, const HistoryRow& row, Author of_row, const RevertTarget& target,
                 const BlockRegistry& blocks) {
    const ChangeScope& scope = target.scope;
    if (of_row == Author::target && !scope.kinds.all() && !scope.covers(kinds_of(change, blocks))) {
        const bool is_no_work = change.back_to == 0 && blocks[change.before].name == blocks[change.after].name;
        return is_no_work ? Author::nature : Author::out_of_scope;
    }
    if (of_row != Author::other) {
        return of_row;
    }
    const bool is_switched = !row.mod.empty() && blocks[change.before].name == blocks[change.after].name;
    return is_switched || (change.back_to == 0 && is_incidental(change, target, blocks)) ? Author::nature : of_row;
}

// What a command itself does to a container makes and destroys items, and goes back by the history like any change.
bool is_left_to_transfers(const HistoryRow& row, const DataChange& change, const RevertTarget& target) {
    const bool is_container = field_of(change.before, items_field) != field_of(change.after, items_field);
    return is_container && (row.operation == 0 || row.indirect) &&
           target.containers.contains(row.chunk.block(LocalPos::from_index(change.cell)));
}

// Each change of data holds the items as they were then. Unless it is the change that moved them, they may have been
// taken out since, so going back to its `before` must not bring them back.
void pass_data(Walk& walk, const HistoryRow& row, const DataChange& change, Author author, const RevertTarget& target) {
    // What a block lost as it was dug comes back with it. A lock or a grave's owner is of no kind that can be chosen.
    const bool is_chosen =
        target.scope.kinds.all() || (target.scope.covers(kinds_of(change)) && !changes_only_mods_fields(change));
    if (author == Author::target && !is_chosen && !walk.plan.state.wanted) {
        author = Author::nature;
    }
    const bool is_transfer = is_left_to_transfers(row, change, target);
    if (is_transfer && (author != Author::target || with_items(change.before, "") == with_items(change.after, ""))) {
        return;
    }
    const bool moves_items =
        !is_transfer && field_of(change.before, items_field) != field_of(change.after, items_field);
    Reversal<std::optional<BlockData>>& data = walk.plan.data;
    const std::string wanted_items(data.wanted ? field_of(*data.wanted, items_field) : "");
    const bool is_noted = author == Author::other && !row.mod.empty() && changes_only_mods_fields(change);
    walk.pass(data, change, row.id, is_noted ? Author::others_data : author);
    if (author == Author::target && row.id < walk.cancelled_from && !walk.met_other && data.wanted) {
        walk.reverts_items = walk.reverts_items || moves_items;
        data.wanted = moves_items ? *data.wanted : with_items(*data.wanted, wanted_items);
    }
}

} // namespace

std::optional<BlockData> with_items(const std::optional<BlockData>& data, std::string_view items) {
    return with_field(data ? &*data : nullptr, items_field, items);
}

bool RevertTarget::includes(const Cause& cause, UnixTime time) const {
    if (operation != 0) {
        return cause.operation == operation;
    }
    return scope.covers(time) && (players.contains(fold_case(cause.player)) || mods.contains(cause.mod));
}

bool RevertTarget::owns_drop(const Cause& cause) const {
    return (operation != 0 && cause.operation == operation) || players.contains(fold_case(cause.player));
}

bool is_natural(const Cause& cause) {
    return cause.indirect && cause.player.empty() && cause.operation == 0;
}

Result<ChunkPlan> plan_revert(const HistoryReader& history, const RevertTarget& target, ChunkKey key, HistoryRange rows,
                              const BlockRegistry& blocks) {
    Walks walks;
    std::map<std::string, int> actors; // numbered from 1
    const auto read = [&](const HistoryRow& row) -> Result<bool> {
        const ChunkChanges changes = FARVOX_TRY(changes_of(row, blocks.size()));
        const Author author = author_of(row, target);
        const int actor = actors.try_emplace(row.actor, actors.size() + 1).first->second;
        const auto is_inside = [&](const auto& change) {
            return target.scope.covers(key.block(LocalPos::from_index(change.cell)));
        };
        for (const StateChange& change : changes.states | std::views::reverse | std::views::filter(is_inside)) {
            Walk& walk = walks[change.cell];
            if (author == Author::target && target.operation != 0 && row.id < walk.cancelled_from) {
                walk.forgive(actor, change.after);
            }
            walk.pass(walk.plan.state, change, row.id, author_of(change, row, author, target, blocks), actor,
                      !row.indirect);
        }
        for (const DataChange& change : changes.data | std::views::reverse | std::views::filter(is_inside)) {
            pass_data(walks[change.cell], row, change, author, target);
        }
        return true;
    };
    FARVOX_TRY(history.visit(key, rows, read));

    ChunkPlan plan{key};
    plan.cells.reserve(walks.size());
    walks.for_each([&](Walk& walk) {
        if (walk.blocked_row != 0) {
            plan.blocked.push_back({walk.plan.cell, walk.blocked_row});
        }
        const Reversal<StateId>& state = walk.plan.state;
        if (walk.met_others_data && (!state.wanted || blocks[*state.wanted].name == blocks[*state.present].name)) {
            walk.plan.data.wanted.reset();
        }
        if (Reversal<std::optional<BlockData>>& data = walk.plan.data; data.wanted && !walk.reverts_items) {
            walk.plan.keeps_items = true;
            data.present = with_items(data.present.value_or(std::nullopt), "");
        }
        if (state.changes() || walk.plan.data.changes()) {
            plan.cells.push_back(std::move(walk.plan));
        } else if (walk.met_target && walk.blocked_row != 0 && walk.plan.back_to == 0) {
            ++plan.spared;
        }
    });
    return plan;
}

Cause cause_of(const HistoryRow& row) {
    return {row.actor, row.operation, row.indirect, row.mod};
}

Result<ChunkChanges> changes_of(const HistoryRow& row, size_t state_count) {
    Result<ChunkChanges> changes = decode_changes(row.changes, state_count);
    if (!changes) {
        return fail("row {} of the history is damaged: {}", row.id, changes.error().message);
    }
    return changes;
}

} // namespace farvox::server
