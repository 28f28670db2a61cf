// A chunk as a backup has it, in the running world's numbers. It runs on a worker.
#pragma once

#include "server/store/backup/backup_reader.hpp"
#include "server/world/world_folder.hpp"

namespace farvox::server {

// The generator's where the backup has no edit of it.
Result<std::unique_ptr<Cells>> backed_up_cells(BackupReader& backup, const WorldFolder& folder, ChunkKey key);

// With the loot of the generated containers that nobody had touched. `chunk` is the backup's.
Result<std::vector<PlacedBlockData>> backed_up_data(BackupReader& backup, const WorldFolder& folder, ChunkKey key,
                                                    ChunkPtr chunk);

} // namespace farvox::server
