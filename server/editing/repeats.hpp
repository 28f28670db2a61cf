// Folds the changes of cells that mods keep changing, so that a blinking lamp takes one row of history for ever.
#pragma once

#include "server/store/history/history_records.hpp"
#include "server/world/world_listener.hpp"

#include <bitset>
#include <memory>

namespace farvox::server {

// The first few changes that mods make to a cell are history like any other. From then on the cell repeats: it has
// one change, from the state that it had then to the one that it has now. The repeats of a slice share a row, which is
// written again as the newest whenever they change, and takes the place of the last.
//
// Moving a row forward is right only while nothing else has happened to its cells. So the row must be settled, and
// stays where it is for good, before any of them has an ordinary change.
class RepeatingSlice {
public:
    // Counts a mod's change to a cell of this slice, and tells whether it is to be folded.
    bool count(uint16_t cell);
    bool repeats(uint16_t cell) const;

    void fold(const StateChange& change, const Cause& cause);
    void fold(DataChange change, const Cause& cause);

    // Adds to the sum of its kind. That has the id 0 if it is new.
    Transfer& fold(const Transfer& transfer);

    // The cell starts to count again.
    void reset(uint16_t cell) { counts_[cell % chunk_area] = 0; }

    // Resets the cells that have not changed since the last call. Tells whether any of them repeated.
    bool reset_quiet_cells();

    bool is_full() const { return data_bytes_ >= ChunkChanges::max_data_bytes; }

    // Nothing if there has been no change since the last call. The caller gives the row its place and time.
    std::optional<HistoryRow> take_changed_row(int y);

    // Forgets the row, and goes on counting.
    void settle();

    HistoryId saved_row = 0; // that the next one supersedes

private:
    struct Run {
        StateId first = air;
        StateId last = air;
    };

    void attribute(const Cause& cause);

    std::array<uint8_t, chunk_area> counts_{};
    std::bitset<chunk_area> changed_lately_;

    std::array<Run, chunk_area> runs_{};
    std::bitset<chunk_area> has_run_;
    std::map<uint16_t, DataChange> data_;
    size_t data_bytes_ = 0;
    std::map<std::tuple<BlockPos, TransferKind, std::string, std::string>, Transfer> transfers_;
    std::string actor_;
    std::string mod_;
    bool is_changed_ = false;
};

// A chunk that mods have edited lately. Its cells are followed only once that has happened a few times, so that a mod
// which builds far and wide costs nothing here.
struct EditedChunk {
    int edits = 0;
    bool edited_lately = false;
    std::vector<std::unique_ptr<RepeatingSlice>> slices; // by y, once its cells are followed; null where none changed
};

} // namespace farvox::server
