#include "server/editing/recorder.hpp"
#include "server/editing/limits.hpp"
#include "server/store/history/container_transfers.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {

Recorder::Recorder(HistoryEnd end, WallClock clock, bool records_players)
    : end_(end), clock_(std::move(clock)), records_players_(records_players) {}

void Recorder::save(Transfer transfer) {
    transfer.id = ++end_.last_transfer;
    unsaved_.transfers.push_back(std::move(transfer));
}

void Recorder::save(Kill kill) {
    if (kill.id == 0) {
        kill.id = ++end_.last_kill;
        kill.time = now();
    }
    unsaved_.kills.push_back(std::move(kill));
}

Cause Recorder::edit_by_hand(const std::string& player) {
    if (!records_players_) {
        return {player};
    }
    const OperationId id = new_operation();
    save(Operation{id, now(), player});
    return {player, id};
}

void Recorder::record(const Cause& cause, TransferKind kind, BlockPos pos, std::string item, int64_t count,
                      std::string taker) {
    if (!records(cause) || (cause.player.empty() && cause.operation == 0)) {
        return;
    }
    Transfer transfer{.after_row = end_.last_row,
                      .time = now(),
                      .actor = cause.player,
                      .operation = cause.operation,
                      .kind = kind,
                      .pos = pos,
                      .taker = std::move(taker),
                      .item = std::move(item),
                      .count = count,
                      .mod = cause.mod};
    // What changes hands keeps its own time, however often the cell changes.
    const bool is_by_hand = kind == TransferKind::pickup || (kind == TransferKind::block && !cause.indirect);
    RepeatingSlice* slice = cause.mod.empty() || is_by_hand ? nullptr : find_repeating(pos);
    if (slice == nullptr) {
        save(std::move(transfer));
        return;
    }
    Transfer& sum = slice->fold(transfer);
    sum.id = sum.id == 0 ? ++end_.last_transfer : sum.id;
    unsaved_.transfers.push_back(sum);
}

HistoryId Recorder::seal() {
    save_rows();
    for (auto& [key, chunk] : edited_by_mods_) {
        for (int y = 0; y < std::ssize(chunk.slices); ++y) {
            if (chunk.slices[y]) {
                settle(key, y, *chunk.slices[y]);
            }
        }
    }
    return end_.last_row;
}

void Recorder::blocks_edited(const BlocksEdited& edit) {
    const ChunkKey key = edit.changed.chunk;
    const std::vector<CellEdit>& edits = edit.changed.edits;
    for (const CellEdit& each : observers_.empty() ? std::span<const CellEdit>() : std::span(edits)) {
        observe(key.block(LocalPos::from_index(each.cell)), edit.cause);
    }
    if (!records(edit.cause) || edits.empty()) {
        return;
    }

    EditedChunk* followed = note_edit(key, edit.cause);
    OpenRow& row = row_for(key, edits.front().cell, edit.cause);
    if (std::vector<StateChange>& states = row.changes.states;
        followed == nullptr && marks_ == nullptr && states.size() + edits.size() <= ChunkChanges::max_states) {
        const size_t first = states.size(); // the usual case, in which no cell needs a decision
        states.resize(first + edits.size());
        for (size_t n = 0; n < edits.size(); ++n) {
            StateChange& change = states[first + n];
            change.cell = edits[n].cell;
            change.before = edit.before[n];
            change.after = edits[n].state;
        }
        return;
    }
    for (size_t n = 0; n < edits.size(); ++n) {
        const StateChange change{edits[n].cell, edit.before[n], edits[n].state, back_to(edits[n].cell)};
        if (RepeatingSlice* slice = followed ? slice_to_fold(key, *followed, change.cell, edit.cause) : nullptr) {
            slice->fold(change, edit.cause);
            continue;
        }
        if (row.changes.full()) {
            seal(key, row);
        }
        row.changes.states.push_back(change);
    }
}

void Recorder::data_edited(const DataEdited& edit) {
    // A container that is dug spills. For an operation that counts as indirect, so that its transfers account for it.
    if (edit.with_block && edit.cause.operation != 0 && !edit.cause.indirect && edit.cause.mod.empty() &&
        !field_of(edit.before, items_field).empty()) {
        const Cause spill{edit.cause.player, edit.cause.operation, true};
        data_edited({spill, edit.pos, edit.before, edit.after, true});
        return;
    }
    observe(edit.pos, edit.cause);
    const bool is_moved = edit.cause.indirect && (!edit.cause.mod.empty() || edit.with_block);
    if (edit.cause.operation == 0 || is_moved) {
        for (const auto& [item, count] :
             taken_from_container(field_of(edit.before, items_field), field_of(edit.after, items_field))) {
            record(edit.cause, TransferKind::container, edit.pos, item, count);
        }
    }
    const auto copy = [](const BlockData* data) { return data == nullptr ? std::nullopt : std::optional(*data); };
    const ChunkKey key = chunk_of(edit.pos);
    const auto cell = static_cast<uint16_t>(local_of(edit.pos).index());
    DataChange change{cell, copy(edit.before), copy(edit.after), back_to(cell)};
    if (!records(edit.cause) || change.before == change.after) {
        return;
    }
    EditedChunk* followed = note_edit(key, edit.cause);
    if (RepeatingSlice* slice = followed ? slice_to_fold(key, *followed, cell, edit.cause) : nullptr) {
        slice->fold(std::move(change), edit.cause);
        return;
    }
    OpenRow& row = row_for(key, cell, edit.cause);
    row.data_bytes += bytes_in(change);
    row.changes.data.push_back(std::move(change));
}

void Recorder::add_to(Commit& commit) {
    save_rows();
    forget_quiet_cells();
    drop_idle_operations();
    commit.history = std::exchange(unsaved_, {});
}

void Recorder::observe(BlockPos pos, const Cause& cause) const {
    for (const Observer* observer : observers_) {
        if (marks_ == nullptr) {
            (*observer)(pos, cause);
        }
    }
}

HistoryId Recorder::back_to(uint16_t cell) const {
    return marks_ == nullptr ? 0 : (*marks_)[cell];
}

// What a player does by hand gets a row for each cell, which the index finds at once. Commands and flows share rows.
Recorder::OpenRow& Recorder::row_for(ChunkKey key, uint16_t cell, const Cause& cause) {
    OpenRow& row = open_[key];
    const bool by_hand = cause.operation == 0 && !cause.indirect;
    if (!row.changes.empty() &&
        (row.cause != cause || row.changes.full() || row.data_bytes >= ChunkChanges::max_data_bytes ||
         (by_hand && row.changes.only_cell() != cell))) {
        seal(key, row);
    }
    row.cause = cause;
    return row;
}

void Recorder::seal(ChunkKey key, OpenRow& row) {
    if (row.changes.empty()) {
        return;
    }
    const ChunkChanges changes = std::exchange(row.changes, {});
    row.data_bytes = 0;
    unsaved_.rows.push_back({.id = ++end_.last_row,
                             .time = now(),
                             .actor = row.cause.player,
                             .operation = row.cause.operation,
                             .indirect = row.cause.indirect,
                             .chunk = key,
                             .cell = changes.only_cell(),
                             .changes = encode_changes(changes),
                             .mod = row.cause.mod});
}

void Recorder::save_rows() {
    for (auto& [key, row] : open_) {
        seal(key, row);
    }
    open_.clear();
    for (const ChunkKey key : std::exchange(with_new_repeats_, {})) {
        const EditedChunk& chunk = edited_by_mods_.at(key);
        for (int y = 0; y < chunk_size; ++y) {
            if (chunk.slices[y]) {
                save_repeats(key, y, *chunk.slices[y]);
            }
        }
    }
}

void Recorder::drop_idle_operations() {
    std::erase_if(unsaved_.operations, [&](const Operation& operation) {
        return operation.undoable && !mod_of_actor(operation.actor).empty() &&
               std::ranges::find(unsaved_.rows, operation.id, &HistoryRow::operation) == unsaved_.rows.end();
    });
}

EditedChunk* Recorder::note_edit(ChunkKey key, const Cause& cause) {
    const auto found = cause.mod.empty() ? edited_by_mods_.find(key) : edited_by_mods_.try_emplace(key).first;
    if (found == edited_by_mods_.end()) {
        return nullptr;
    }
    EditedChunk& chunk = found->second;
    if (!cause.mod.empty()) {
        chunk.edited_lately = true;
        if (chunk.slices.empty() && ++chunk.edits > limits::changes_before_folding) {
            chunk.slices.resize(chunk_size);
        }
        if (!chunk.slices.empty()) {
            with_new_repeats_.insert(key);
        }
    }
    return chunk.slices.empty() ? nullptr : &chunk;
}

RepeatingSlice* Recorder::slice_to_fold(ChunkKey key, EditedChunk& chunk, uint16_t cell, const Cause& cause) {
    const int y = cell / chunk_area;
    std::unique_ptr<RepeatingSlice>& slice = chunk.slices[y];
    if (cause.mod.empty()) {
        if (slice && slice->repeats(cell)) {
            settle(key, y, *slice);
        }
        if (slice) {
            slice->reset(cell);
        }
        return nullptr;
    }
    if (!slice) {
        slice = std::make_unique<RepeatingSlice>();
    }
    if (slice->is_full()) {
        settle(key, y, *slice);
    }
    return slice->count(cell) ? slice.get() : nullptr;
}

RepeatingSlice* Recorder::find_repeating(BlockPos pos) const {
    const auto found = edited_by_mods_.find(chunk_of(pos));
    const LocalPos cell = local_of(pos);
    RepeatingSlice* slice =
        found == edited_by_mods_.end() || found->second.slices.empty() ? nullptr : found->second.slices[cell.y].get();
    return slice != nullptr && slice->repeats(static_cast<uint16_t>(cell.index())) ? slice : nullptr;
}

// The chunk's open row may have the changes that came before the repeats, so it goes first.
void Recorder::save_repeats(ChunkKey key, int y, RepeatingSlice& slice) {
    std::optional<HistoryRow> row = slice.take_changed_row(y);
    if (!row) {
        return;
    }
    if (const auto open = open_.find(key); open != open_.end()) {
        seal(key, open->second);
    }
    row->id = ++end_.last_row;
    row->time = now();
    row->chunk = key;
    if (const HistoryId older = std::exchange(slice.saved_row, row->id); older != 0) {
        unsaved_.superseded.push_back(older);
    }
    unsaved_.rows.push_back(*std::move(row));
}

void Recorder::settle(ChunkKey key, int y, RepeatingSlice& slice) {
    save_repeats(key, y, slice);
    slice.settle();
}

void Recorder::forget_quiet_cells() {
    if (edited_by_mods_.empty() || std::abs(now() - last_forgetting_) < limits::repeat_within_s) {
        return;
    }
    last_forgetting_ = now();
    std::erase_if(edited_by_mods_, [](const auto& entry) { return !entry.second.edited_lately; });
    for (auto& [key, chunk] : edited_by_mods_) {
        chunk.edited_lately = false;
        for (int y = 0; y < std::ssize(chunk.slices); ++y) {
            if (chunk.slices[y] && chunk.slices[y]->reset_quiet_cells()) {
                settle(key, y, *chunk.slices[y]);
            }
        }
    }
}

} // namespace farvox::server
