#include "server/land/builders.hpp"

#include "server/land/limits.hpp"
#include "server/store/history/history_store.hpp"

#include <ranges>
#include <unordered_map>

namespace farvox::server {
namespace {

// Follows one cell back in time, to the newest placing that was not taken back.
class CellTrace {
public:
    enum class Finding : uint8_t { none, placed, dug };

    Finding step_back(const HistoryRow& row, const StateChange& change, const BlockRegistry& blocks) {
        if (row.id >= cancelled_from_) {
            return Finding::none;
        }
        if (change.back_to != 0) {
            cancelled_from_ = change.back_to;
            return Finding::none;
        }
        const BlockState& after = blocks[change.after];
        if (row.indirect || after.name == blocks[change.before].name) { // such as a door that swung
            return Finding::none;
        }
        if (change.after == air || after.shape == Shape::liquid) {
            return Finding::dug;
        }
        cancelled_from_ = 0;
        return Finding::placed;
    }

private:
    HistoryId cancelled_from_ = INT64_MAX;
};

Result<> count_in_chunk(const HistoryReader& history, const BlockRegistry& blocks, ChunkKey key, BuilderCounts& counts,
                        int64_t& changes_left) {
    struct Cell {
        CellTrace trace;
        const int64_t* digger = nullptr; // their count
    };
    std::unordered_map<uint16_t, Cell> cells;
    return history.visit(key, {}, [&](const HistoryRow& row) -> Result<bool> {
        const ChunkChanges changes = FARVOX_TRY(decode_changes(row.changes, blocks.size()));
        int64_t& count = counts[row.actor];
        for (const auto& change : std::views::reverse(changes.states)) {
            Cell& cell = cells[change.cell];
            const CellTrace::Finding finding = cell.trace.step_back(row, change, blocks);
            cell.digger = finding == CellTrace::Finding::dug ? &count : cell.digger;
            count += finding == CellTrace::Finding::placed && cell.digger != &count ? 1 : 0;
        }
        changes_left -= std::ssize(changes.states) + limits::changes_per_history_row;
        return changes_left > 0;
    });
}

} // namespace

Result<BuilderCounts> count_builders(const WorldStore& store, const BlockRegistry& blocks, Plot plot) {
    const std::vector<ChunkStamp> chunks = FARVOX_TRY(store.list_chunks({plot.x, plot.z, plot.x, plot.z}));
    BuilderCounts counts;
    int64_t changes_left = limits::claim_history_changes;
    for (auto chunks_left = std::ssize(chunks); const ChunkStamp& chunk : chunks) {
        // No chunk uses up the others' share, or a flood of changes in one would hide a house in another.
        int64_t share = changes_left / chunks_left--;
        changes_left -= share;
        FARVOX_TRY(count_in_chunk(store.history(), blocks, chunk.key, counts, share));
        changes_left += share;
    }
    return counts;
}

Result<std::string> find_placer(const HistoryReader& history, const BlockRegistry& blocks, BlockPos pos) {
    std::string placer;
    CellTrace trace;
    int64_t changes_left = limits::lock_history_changes;
    const auto trace_back = [&](const HistoryRow& row) -> Result<bool> {
        const ChunkChanges changes = FARVOX_TRY(decode_changes(row.changes, blocks.size()));
        for (const auto& change : std::views::reverse(changes.states)) {
            if (change.cell == local_of(pos).index() &&
                trace.step_back(row, change, blocks) == CellTrace::Finding::placed) {
                placer = row.actor;
                return false;
            }
        }
        changes_left -= std::ssize(changes.states) + limits::changes_per_history_row;
        return changes_left > 0;
    };
    FARVOX_TRY(history.visit(pos, trace_back));
    return placer;
}

} // namespace farvox::server
