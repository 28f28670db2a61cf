#include "server/editing/recorder.hpp"
#include "server/store/history/container_transfers.hpp"

#include <utility>

namespace farvox::server {

Recorder::Recorder(HistoryEnd end, WallClock clock, bool records_players)
    : end_(end), clock_(std::move(clock)), records_players_(records_players) {}

void Recorder::save(Transfer transfer) {
    transfer.id = ++end_.last_transfer;
    unsaved_.transfers.push_back(std::move(transfer));
}

void Recorder::record(const Cause& cause, TransferKind kind, BlockPos pos, std::string item, int64_t count,
                      std::string taker) {
    if (!records(cause) || (cause.player.empty() && cause.operation == 0)) {
        return;
    }
    save({.after_row = end_.last_row,
          .time = now(),
          .actor = cause.player,
          .operation = cause.operation,
          .kind = kind,
          .pos = pos,
          .taker = std::move(taker),
          .item = std::move(item),
          .count = count});
}

HistoryId Recorder::seal() {
    for (auto& [key, row] : open_) {
        seal(key, row);
    }
    open_.clear();
    return end_.last_row;
}

void Recorder::blocks_edited(const BlocksEdited& edit) {
    const ChunkKey key = edit.changed.chunk;
    const std::vector<CellEdit>& edits = edit.changed.edits;
    for (const CellEdit& each : observer_ ? std::span(edits) : std::span<const CellEdit>()) {
        observe(key.block(LocalPos::from_index(each.cell)), edit.cause);
    }
    if (!records(edit.cause) || edits.empty()) {
        return;
    }

    OpenRow& row = row_for(key, edits.front().cell, edit.cause);
    for (size_t n = 0; n < edits.size(); ++n) {
        if (row.changes.full()) {
            seal(key, row);
        }
        row.changes.states.push_back({edits[n].cell, edit.before[n], edits[n].state, back_to(edits[n].cell)});
    }
}

void Recorder::data_edited(const DataEdited& edit) {
    observe(edit.pos, edit.cause);
    if (edit.cause.operation == 0) {
        for (const auto& [item, count] :
             taken_from_container(field_of(edit.before, items_field), field_of(edit.after, items_field))) {
            record(edit.cause, TransferKind::container, edit.pos, item, count);
        }
    }
    const auto copy = [](const BlockData* data) { return data == nullptr ? std::nullopt : std::optional(*data); };
    const auto cell = static_cast<uint16_t>(local_of(edit.pos).index());
    DataChange change{cell, copy(edit.before), copy(edit.after), back_to(cell)};
    if (records(edit.cause) && change.before != change.after) {
        row_for(chunk_of(edit.pos), cell, edit.cause).changes.data.push_back(std::move(change));
    }
}

void Recorder::add_to(Commit& commit) {
    seal();
    commit.history = std::exchange(unsaved_, {});
}

void Recorder::observe(BlockPos pos, const Cause& cause) const {
    if (observer_ && marks_ == nullptr) {
        observer_(pos, cause);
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
        (row.cause != cause || row.changes.full() || (by_hand && row.changes.only_cell() != cell))) {
        seal(key, row);
    }
    row.cause = cause;
    return row;
}

void Recorder::seal(ChunkKey key, OpenRow& row) {
    const ChunkChanges changes = std::exchange(row.changes, {});
    unsaved_.rows.push_back({.id = ++end_.last_row,
                             .time = now(),
                             .actor = row.cause.player,
                             .operation = row.cause.operation,
                             .indirect = row.cause.indirect,
                             .chunk = key,
                             .cell = changes.only_cell(),
                             .changes = encode_changes(changes)});
}

} // namespace farvox::server
