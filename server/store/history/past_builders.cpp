#include "server/store/history/past_builders.hpp"

#include "common/voxel/chunk_codec.hpp"
#include "server/store/sql/database.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace farvox::server {
namespace {

constexpr size_t any_state = size_t{1} << 16U;

// By hand only what went into air counts, since another change may be a door that swung. It may have changed its shape
// since. A tool's block must be there just as it was placed.
int64_t count_standing(const ChunkChanges& changes, const Chunk& chunk) {
    return std::ranges::count_if(changes.states, [&](const StateChange& change) {
        const StateId present = chunk.at(LocalPos::from_index(change.cell));
        return change.back_to == 0 && present != air &&
               (is_by_tool(changes) ? present == change.after : change.before == air);
    });
}

} // namespace

Result<> remember_builders(sql::Database& database, HistoryId last) {
    std::map<std::tuple<int32_t, int32_t, int64_t>, BuiltBlocks> works; // by column and actor
    std::optional<ChunkKey> key;
    Result<Chunk> chunk = Error();
    FARVOX_TRY(database.run("SELECT x, y, z, slices, actor, changes, history.id FROM history NOT INDEXED "
                            "CROSS JOIN chunks ON (x, y, z) = (chunk_x, chunk_y, chunk_z) "
                            "WHERE history.id <= ? AND NOT indirect AND NOT repeats",
                            {last}, [&](const sql::Row& row) {
                                const ChunkKey here{.x = row.int32(0), .y = row.int32(1), .z = row.int32(2)};
                                if (std::exchange(key, here) != here) {
                                    chunk = decode_chunk(row.blob(3), any_state);
                                }
                                const Result<ChunkChanges> changes = decode_changes(row.blob(5), any_state);
                                if (const int64_t count = chunk && changes ? count_standing(*changes, *chunk) : 0) {
                                    BuiltBlocks& work = works[{here.x, here.z, row.int64(4)}];
                                    work.began = work.blocks < blocks_that_begin_a_build ? row.int64(6) : work.began;
                                    work.add({count, is_by_tool(*changes) ? count : 0, row.int64(6)});
                                }
                            }));
    for (const auto& [place, work] : works) {
        const auto [x, z, actor] = place;
        FARVOX_TRY(database.run("INSERT INTO past_builders VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
                                "SET blocks = blocks + excluded.blocks, by_tools = by_tools + excluded.by_tools, "
                                "began = iif(blocks < ?, excluded.began, began)",
                                {x, z, actor, work.blocks, work.by_tools, work.began, blocks_that_begin_a_build}));
    }
    return {};
}

} // namespace farvox::server
