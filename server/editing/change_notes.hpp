// Puts the changes that the history holds into words. It runs on a worker.
#pragma once

#include "common/sim/items/items.hpp"
#include "server/store/history/history_store.hpp"

namespace farvox::server {

struct ChangeNote {
    UnixTime time = 0;
    std::string who;
    std::string what;  // exactly, and by what means: "stone -> air, indirectly"
    std::string brief; // "dug stone"

    // "2026-12-25 09:41:07 UTC (3m ago) mason: stone -> air"
    std::string line(UnixTime now) const;

    // "3m ago: mason dug stone"
    std::string brief_line(UnixTime now) const;
};

class ChangeDescriber {
public:
    ChangeDescriber(const HistoryReader& history, const BlockRegistry& blocks, const ItemBook& items)
        : history_(history), blocks_(blocks), items_(items) {}

    // For the changes that a row has of one cell, newest first.
    Result<std::vector<ChangeNote>> describe(const HistoryRow& row, const ChunkChanges& changes, uint16_t cell) const;

    // For that many of a row's cells at once.
    Result<ChangeNote> sum_up(const HistoryRow& row, int64_t cells) const;

    static ChangeNote describe(const Kill& kill);

private:
    ChangeNote describe(const StateChange& change) const;
    ChangeNote describe(const DataChange& change) const;
    Result<> attribute(const HistoryRow& row, std::span<ChangeNote> notes) const;

    const HistoryReader& history_;
    const BlockRegistry& blocks_;
    const ItemBook& items_;
};

// The actor, "the server" or "nature".
std::string author_name(const HistoryRow& row);

} // namespace farvox::server
