#include "server/editing/repeats.hpp"

#include "server/editing/limits.hpp"

#include <utility>

namespace farvox::server {

bool RepeatingSlice::count(uint16_t cell) {
    changed_lately_.set(cell % chunk_area);
    if (!repeats(cell)) {
        ++counts_[cell % chunk_area];
    }
    return repeats(cell);
}

bool RepeatingSlice::repeats(uint16_t cell) const {
    return counts_[cell % chunk_area] > limits::changes_before_folding;
}

void RepeatingSlice::fold(const StateChange& change, const Cause& cause) {
    const size_t place = change.cell % chunk_area;
    runs_[place] = {has_run_[place] ? runs_[place].first : change.before, change.after};
    has_run_.set(place);
    attribute(cause);
}

void RepeatingSlice::fold(DataChange change, const Cause& cause) {
    if (auto earlier = data_.extract(change.cell)) {
        data_bytes_ -= bytes_in(earlier.mapped());
        change.before = std::move(earlier.mapped().before);
    }
    data_bytes_ += bytes_in(change);
    const uint16_t cell = change.cell;
    data_.emplace(cell, std::move(change));
    attribute(cause);
}

Transfer& RepeatingSlice::fold(const Transfer& transfer) {
    Transfer& sum = transfers_[{transfer.pos, transfer.kind, transfer.actor, transfer.item}];
    const int64_t id = sum.id;
    const int64_t earlier = sum.count;
    sum = transfer;
    sum.id = id;
    sum.count += earlier;
    sum.operation = 0;
    return sum;
}

// What several players keep going is the mod's.
void RepeatingSlice::attribute(const Cause& cause) {
    is_changed_ = true;
    if (mod_ != cause.mod) {
        mod_ = cause.mod;
    }
    if (actor_ != cause.player) {
        actor_ = actor_.empty() ? cause.player : mod_actor(mod_);
    }
}

bool RepeatingSlice::reset_quiet_cells() {
    bool any_repeated = false;
    for (uint16_t place = 0; place < chunk_area; ++place) {
        if (!changed_lately_[place]) {
            any_repeated = any_repeated || repeats(place);
            reset(place);
        }
    }
    changed_lately_.reset();
    return any_repeated;
}

std::optional<HistoryRow> RepeatingSlice::take_changed_row(int y) {
    if (!std::exchange(is_changed_, false)) {
        return std::nullopt;
    }
    ChunkChanges changes;
    for (int place = 0; place < chunk_area; ++place) {
        if (has_run_[place]) {
            changes.states.push_back(
                {static_cast<uint16_t>(y * chunk_area + place), runs_[place].first, runs_[place].last});
        }
    }
    for (const auto& [cell, change] : data_) {
        changes.data.push_back(change);
    }
    return HistoryRow{.actor = actor_,
                      .indirect = true,
                      .cell = changes.only_cell(),
                      .changes = encode_changes(changes),
                      .mod = mod_,
                      .repeats = true};
}

void RepeatingSlice::settle() {
    FARVOX_ASSERT(!is_changed_);
    has_run_.reset();
    data_.clear();
    data_bytes_ = 0;
    transfers_.clear();
    actor_.clear();
    saved_row = 0;
}

} // namespace farvox::server
