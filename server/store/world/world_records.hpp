// The plain records that go into world.db and come out of it.
#pragma once

#include "common/base/bytes.hpp"
#include "common/voxel/chunk.hpp"
#include "common/voxel/coords.hpp"
#include "server/store/entities/entity_records.hpp"
#include "server/store/history/history_records.hpp"
#include "server/store/mods/mod_records.hpp"
#include "server/store/world/claim_records.hpp"
#include "server/store/world/moderation_records.hpp"
#include "server/store/world/name_records.hpp"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace farvox::server {

// Fixed when a world is created.
struct WorldOrigin {
    uint64_t seed = 0;
    uint32_t generator_version = 0;
    std::map<std::string, std::string> generator_data; // File name to content.
    uint64_t stamp_salt = 0;                           // With 0, the store chooses one at random.
};

// Edited chunks are all of level 0.
struct ChunkStamp {
    ChunkKey key;
    uint64_t stamp = 0;
};

struct StoredChunk {
    uint64_t stamp = 0;
    Bytes blob; // As encode_chunk wrote it.
};

// Chunk columns of level 0, both ends included.
struct ColumnRange {
    int32_t min_x = 0;
    int32_t min_z = 0;
    int32_t max_x = 0;
    int32_t max_z = 0;
};

// The cells of a chunk that wait to flow, fall or grow, a line for each. Writing no text erases.
struct StoredUpdates {
    ChunkKey chunk;
    std::string text;
};

struct PlacedBlockData {
    BlockPos position;
    BlockData data;
};

// A character, under the name that it was first played with. StoredName says who may play it.
struct StoredPlayer {
    std::string name;
    KeyBytes key{};
    std::array<double, 3> position{};
    int32_t yaw = 0; // In the movement code's quantised units.
    int32_t pitch = 0;
    bool flying = false;
    int32_t health = 0;
    std::string inventory;
    std::optional<BlockPos> bed;
    double fall_speed = 0;
    int32_t breath_spent = 0; // in ticks
    std::string overrides;
};

// Where a player who is stored already has got to. Making one allocates nothing.
struct PlayerMove {
    std::shared_ptr<const std::string> folded_name;
    std::array<double, 3> position{};
    int32_t yaw = 0;
    int32_t pitch = 0;
    bool flying = false;
    double fall_speed = 0;
};

// What changed since the previous commit, as of one tick's end. It reaches the disk whole or not at all.
struct Commit {
    struct ChunkWrite {
        ChunkKey key;
        ChunkPtr chunk;
        uint64_t stamp = 0;
    };

    struct BlockDataWrite {
        BlockPos position;
        std::optional<BlockData> data; // Nothing erases.
    };

    uint64_t sequence = 0; // Rises with each commit of a run.
    std::vector<ChunkWrite> chunks;
    std::vector<BlockDataWrite> block_data; // Applied in order.
    std::vector<StoredUpdates> pending_updates;
    std::vector<StoredName> names;
    EntityWrite entities;
    std::vector<StoredPlayer> players;
    std::vector<PlayerMove> moves;
    ModerationPtr moderation; // Replaces all that is stored, unless it is null.
    ClaimRecords claims;
    std::optional<int64_t> clock;
    HistoryWrite history;
    ModRecords mods;

    bool empty() const {
        return chunks.empty() && block_data.empty() && entities.empty() && pending_updates.empty() && names.empty() &&
               players.empty() && moves.empty() && !moderation && claims.empty() && !clock && history.empty() &&
               mods.empty();
    }
};

struct SaveStatus {
    uint64_t saved_sequence = 0;  // Every commit up to this one is on the disk.
    std::optional<Error> error{}; // Why the last attempt failed, until one succeeds.
};

} // namespace farvox::server
