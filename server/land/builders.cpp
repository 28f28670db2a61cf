#include "server/land/builders.hpp"

#include "common/voxel/chunk_codec.hpp"
#include "server/land/limits.hpp"
#include "server/store/history/history_store.hpp"
#include "server/store/history/past_builders.hpp"

#include <algorithm>
#include <memory>
#include <ranges>
#include <unordered_map>

namespace farvox::server {
namespace {

// Follows one cell back in time, through the changes that were not taken back.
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
        return Finding::placed;
    }

    void stop() { cancelled_from_ = 0; }

private:
    HistoryId cancelled_from_ = INT64_MAX;
};

static_assert(blocks_that_begin_a_build == limits::least_build_blocks);

// A build begins with the block that makes it one, so a stray block placed early gives nobody the first place.
struct BuilderTally : ColumnBuilders {
    std::map<std::string, std::map<HistoryId, int64_t>> by_row; // for each actor

    void credit(const std::string& actor, const BuiltBlocks& work) {
        by_actor[actor].add({work.blocks, work.by_tools});
        by_row[actor][work.began] += work.blocks;
    }

    ColumnBuilders dated() && {
        for (const auto& [actor, rows] : by_row) {
            int64_t so_far = 0;
            const auto first = std::ranges::find_if(
                rows, [&](const auto& row) { return (so_far += row.second) >= limits::least_build_blocks; });
            by_actor[actor].began = first != rows.end() ? first->first : INT64_MAX;
        }
        return {std::move(by_actor), unrecorded};
    }
};

// Counts what a chunk's history has, and takes `cells` back to what they were before it. A cell counts for the last who
// placed it by hand, and for those who used a tool on it since: neither digging nor filling wipes out a builder.
Result<> count_recorded(const WorldFolder& folder, ChunkKey key, Cells& cells, BuilderTally& builders,
                        int64_t& changes_left) {
    struct Cell {
        CellTrace trace;
        const BuiltBlocks* replacer = nullptr; // whose own earlier work there no longer counts
    };
    const BlockRegistry& blocks = *folder.generator->registry();
    std::unordered_map<uint16_t, Cell> traced;
    return folder.store->history().visit(key, {}, [&](const HistoryRow& row) -> Result<bool> {
        const ChunkChanges changes = FARVOX_TRY(decode_changes(row.changes, blocks.size()));
        BuiltBlocks& work = builders.by_actor[row.actor];
        for (const auto& change : std::views::reverse(changes.states)) {
            cells[change.cell] = change.before;
            Cell& cell = traced[change.cell];
            const CellTrace::Finding finding = cell.trace.step_back(row, change, blocks);
            if (finding == CellTrace::Finding::placed && cell.replacer != &work) {
                builders.credit(row.actor, {1, is_by_tool(changes) ? 1 : 0, row.id});
            }
            if (finding == CellTrace::Finding::placed && !is_by_tool(changes)) {
                cell.trace.stop();
            }
            cell.replacer = finding == CellTrace::Finding::none ? cell.replacer : &work;
        }
        changes_left -= std::ssize(changes.states) + limits::changes_per_history_row;
        return changes_left > 0;
    });
}

// Whether it takes a builder to turn the one into the other. Water flows, plants grow and grass spreads without.
bool is_built(const BlockState& generated, const BlockState& block) {
    const bool is_ground = block.material == Material::soil || block.material == Material::sand;
    return block.shape != Shape::none && block.shape != Shape::liquid && block.material != Material::plant &&
           block.name != generated.name && !(is_ground && generated.solid);
}

// Of the blocks that were built in an edited chunk before its history began.
Result<int64_t> count_edited(const WorldFolder& folder, ChunkKey key, BuilderTally& builders, int64_t& changes_left) {
    const BlockRegistry& blocks = *folder.generator->registry();
    const std::optional<StoredChunk> stored = FARVOX_TRY(folder.store->load_chunk(key));
    const Result<Chunk> chunk = stored ? decode_chunk(stored->blob, blocks.size()) : Error();
    if (!chunk) {
        return fail(ErrorCode::damaged, "a part of this land is damaged; ask an admin to mend it");
    }
    const auto cells = std::make_unique<Cells>();
    const auto generated = std::make_unique<Cells>();
    chunk->unpack(*cells);
    folder.generator->chunk(key)->unpack(*generated);
    FARVOX_TRY(count_recorded(folder, key, *cells, builders, changes_left));

    int64_t count = 0;
    for (size_t cell = 0; cell < cells->size(); ++cell) {
        const StateId was = (*generated)[cell];
        count += (*cells)[cell] != was && is_built(blocks[was], blocks[(*cells)[cell]]) ? 1 : 0;
    }
    return count;
}

// An imported world's houses are terrain like its hills, and show only by blocks that nature does not make. Furniture
// also stands for the plain walls around it. Deep down only that counts, since generated mines are full of planks.
int64_t weight_in_import(const BlockState& block, bool is_deep) {
    constexpr int64_t blocks_per_furniture = 8;
    if (block.material == Material::plant) {
        return 0;
    }
    if (block.is_usable() || block.holds_text) {
        return blocks_per_furniture;
    }
    const bool is_timber = block.material == Material::wood && block.property("axis").empty();
    const bool is_cut = !block.joins.empty() || !block.merges_to.empty();
    return !is_deep && (is_timber || is_cut || block.material == Material::cloth) ? 1 : 0;
}

int64_t weigh_imported(const Generator& generator, Plot plot) {
    const Column column = generator.column({0, plot.x, plot.z}, {lowest_chunk(0), highest_chunk(0)});
    const auto cells = std::make_unique<Cells>();
    int64_t sum = 0;
    for (const PlacedChunk& placed : column.chunks) {
        for (const StateId state : placed.chunk->palette()) {
            if (const int64_t weight = weight_in_import((*generator.registry())[state], placed.y < column.floor)) {
                placed.chunk->unpack(*cells);
                sum += weight * std::ranges::count(*cells, state);
            }
        }
    }
    return sum;
}

} // namespace

Result<ColumnBuilders> count_builders(const WorldFolder& folder, Plot plot) {
    const std::vector<ChunkStamp> chunks = FARVOX_TRY(folder.store->list_chunks({plot.x, plot.z, plot.x, plot.z}));
    BuilderTally builders;
    int64_t older = 0; // blocks from before the history
    int64_t changes_left = limits::claim_history_changes;
    for (auto chunks_left = std::ssize(chunks); const ChunkStamp& chunk : chunks) {
        // No chunk uses up the others' share, or a flood of changes in one would hide a house in another.
        int64_t share = changes_left / chunks_left--;
        changes_left -= share;
        older += FARVOX_TRY(count_edited(folder, chunk.key, builders, share));
        changes_left += share;
    }

    // What was placed long ago may have been torn down since, so nobody is credited with more than stands.
    const std::map<std::string, BuiltBlocks> past = FARVOX_TRY(folder.store->history().past_builders(plot.x, plot.z));
    int64_t unexplained = older;
    for (const auto& [actor, work] : past) {
        if (older > 0) {
            builders.credit(actor, {std::min(work.blocks, older), std::min(work.by_tools, older), work.began});
        }
        unexplained -= std::min(work.blocks, unexplained);
    }
    builders.unrecorded = unexplained + builders.by_actor[""].blocks +
                          (folder.generator->imported() ? weigh_imported(*folder.generator, plot) : 0);
    return std::move(builders).dated();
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
