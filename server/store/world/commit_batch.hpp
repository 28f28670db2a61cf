// Commits merged into one, and the SQL that writes them.
#pragma once

#include "server/store/entities/entity_table.hpp"
#include "server/store/sql/database.hpp"
#include "server/store/world/world_records.hpp"

namespace farvox::server {

// Merged by key, so that what waits for a failing disk grows with the area changed and not with time.
class CommitBatch {
public:
    // Takes what a commit holds, which must be newer than those before it. Only its `moves` keep their memory.
    void take(Commit& commit);

    // Inside the caller's transaction. Writing the same again changes nothing.
    Result<> write(sql::Database& database) const;

    uint64_t sequence() const { return sequence_; }

private:
    uint64_t sequence_ = 0;
    std::map<ChunkKey, Commit::ChunkWrite> chunks_;
    std::map<BlockPos, std::optional<BlockData>> block_data_;
    std::map<ChunkKey, std::string> pending_updates_;
    std::map<std::string, StoredName> names_;     // By folded name.
    std::map<std::string, StoredPlayer> players_; // Likewise.
    std::map<std::string, PlayerMove> moves_;     // Likewise, and newer than `players_`.
    EntityBatch entities_;
    ModRecords mods_;
    ModerationPtr moderation_;
    ClaimRecords claims_;
    std::optional<int64_t> clock_;
    HistoryWrite history_; // Only this is not merged, but edits are refused while saving fails.
};

} // namespace farvox::server
