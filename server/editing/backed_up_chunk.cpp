#include "server/editing/backed_up_chunk.hpp"

#include "common/voxel/chunk_codec.hpp"
#include "server/world/generated_loot.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// A world that was restored since may have numbered its newer states differently.
Result<> renumber(Cells& cells, std::span<const StateId> palette, const std::vector<std::string>& texts,
                  const BlockRegistry& blocks) {
    std::vector<StateId> numbers(texts.size());
    for (const StateId old : palette) {
        const bool is_same = old < blocks.size() && blocks[old].text == texts[old];
        numbers[old] = FARVOX_TRY(is_same ? Result<StateId>(old) : blocks.parse(texts[old]));
    }
    std::ranges::transform(cells, cells.begin(), [&](StateId old) { return numbers[old]; });
    return {};
}

} // namespace

Result<std::unique_ptr<Cells>> backed_up_cells(BackupReader& backup, const WorldFolder& folder, ChunkKey key) {
    const std::optional<Bytes> blob = FARVOX_TRY(backup.chunk(key));
    auto cells = std::make_unique<Cells>();
    if (!blob) {
        folder.generator->chunk(key)->unpack(*cells);
        return cells;
    }
    const Result<Chunk> chunk = decode_chunk(*blob, backup.states().size());
    if (!chunk) {
        const BlockPos first = key.block();
        return fail("the chunk at {} {} {} is damaged in {} too; name an older backup", first.x, first.y, first.z,
                    backup.path());
    }
    chunk->unpack(*cells);
    FARVOX_TRY(renumber(*cells, chunk->palette(), backup.states(), *folder.generator->registry()));
    return cells;
}

Result<std::vector<PlacedBlockData>> backed_up_data(BackupReader& backup, const WorldFolder& folder, ChunkKey key,
                                                    ChunkPtr chunk) {
    std::vector<PlacedBlockData> stored = FARVOX_TRY(backup.block_data(key));
    Column alone{.key = key.column(), .floor = INT32_MIN}; // with air for all its other chunks
    alone.put(key.y, std::move(chunk));
    return with_loot(std::move(stored), GeneratedLoot(folder, *folder.source).in(alone));
}

} // namespace farvox::server
