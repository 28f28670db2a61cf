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

// A block in what was air may have changed its shape since. A lone change of another block is a door that swung.
int64_t count_standing(const ChunkChanges& changes, const Chunk& chunk) {
    return std::ranges::count_if(changes.states, [&](const StateChange& change) {
        const StateId present = chunk.at(LocalPos::from_index(change.cell));
        return change.back_to == 0 && present != air &&
               (change.before == air || (present == change.after && changes.states.size() > 1));
    });
}

} // namespace

Result<> remember_builders(sql::Database& database, HistoryId last) {
    std::map<std::tuple<int32_t, int32_t, int64_t>, int64_t> counts; // by column and actor
    std::optional<ChunkKey> key;
    Result<Chunk> chunk = Error();
    FARVOX_TRY(database.run("SELECT x, y, z, slices, actor, changes FROM history NOT INDEXED "
                            "CROSS JOIN chunks ON (x, y, z) = (chunk_x, chunk_y, chunk_z) "
                            "WHERE history.id <= ? AND NOT indirect AND NOT repeats",
                            {last}, [&](const sql::Row& row) {
                                const ChunkKey here{.x = row.int32(0), .y = row.int32(1), .z = row.int32(2)};
                                if (std::exchange(key, here) != here) {
                                    chunk = decode_chunk(row.blob(3), any_state);
                                }
                                const Result<ChunkChanges> changes = decode_changes(row.blob(5), any_state);
                                if (const int64_t count = chunk && changes ? count_standing(*changes, *chunk) : 0) {
                                    counts[{here.x, here.z, row.int64(4)}] += count;
                                }
                            }));
    for (const auto& [place, blocks] : counts) {
        const auto [x, z, actor] = place;
        FARVOX_TRY(database.run("INSERT INTO past_builders VALUES (?, ?, ?, ?) "
                                "ON CONFLICT DO UPDATE SET blocks = blocks + excluded.blocks",
                                {x, z, actor, blocks}));
    }
    return {};
}

} // namespace farvox::server
