#include "server/store/world/commit_batch.hpp"

#include "common/base/text.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "server/store/history/history_store.hpp"
#include "server/store/mods/mod_tables.hpp"

namespace farvox::server {
namespace {

Result<> write_chunk(sql::Database& database, const Commit::ChunkWrite& write) {
    const Bytes blob = encode_chunk(*write.chunk);
    return database.run("INSERT INTO chunks VALUES (?, ?, ?, ?, ?) "
                        "ON CONFLICT DO UPDATE SET stamp = excluded.stamp, slices = excluded.slices",
                        {write.key.x, write.key.y, write.key.z, sql::as_signed(write.stamp), blob});
}

Result<> write_block_data(sql::Database& database, BlockPos pos, const std::optional<BlockData>& data) {
    const ColumnKey column = column_of(pos);
    if (!data) {
        return database.run("DELETE FROM block_data WHERE (chunk_x, chunk_z, x, y, z) = (?, ?, ?, ?, ?)",
                            {column.x, column.z, pos.x, pos.y, pos.z});
    }
    return database.run("REPLACE INTO block_data VALUES (?, ?, ?, ?, ?, ?, ?)",
                        {column.x, column.z, pos.x, pos.y, pos.z, static_cast<int>(data->kind), bytes_of(data->bytes)});
}

Result<> write_pending_updates(sql::Database& database, ChunkKey key, const std::string& text) {
    return text.empty() ? database.run("DELETE FROM pending_updates WHERE (x, y, z) = (?, ?, ?)", {key.x, key.y, key.z})
                        : database.run("REPLACE INTO pending_updates VALUES (?, ?, ?, ?)", {key.x, key.y, key.z, text});
}

Result<> write_player(sql::Database& database, std::string_view folded_name, const StoredPlayer& player) {
    const auto bed = [&](int32_t BlockPos::*axis) { return player.bed ? sql::Value((*player.bed).*axis) : sql::null; };
    return database.run("REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        {folded_name, player.name, player.key, player.position[0], player.position[1],
                         player.position[2], player.yaw, player.pitch, player.flying ? 1 : 0, player.health,
                         player.inventory, bed(&BlockPos::x), bed(&BlockPos::y), bed(&BlockPos::z), player.fall_speed,
                         player.breath_spent, player.overrides});
}

Result<> write_move(sql::Database& database, const PlayerMove& move) {
    return database.run("UPDATE players SET (x, y, z, yaw, pitch, flying, fall_speed) = (?, ?, ?, ?, ?, ?, ?) "
                        "WHERE folded_name = ?",
                        {move.position[0], move.position[1], move.position[2], move.yaw, move.pitch,
                         move.flying ? 1 : 0, move.fall_speed, *move.folded_name});
}

} // namespace

void CommitBatch::take(Commit& commit) {
    FARVOX_ASSERT(commit.sequence >= sequence_);
    sequence_ = commit.sequence;
    for (const Commit::ChunkWrite& write : commit.chunks) {
        FARVOX_ASSERT(write.key.level == 0 && write.chunk != nullptr);
        chunks_[write.key] = write;
    }
    for (Commit::BlockDataWrite& write : commit.block_data) {
        block_data_[write.position] = std::move(write.data);
    }
    for (StoredUpdates& updates : commit.pending_updates) {
        pending_updates_[updates.chunk] = std::move(updates.text);
    }
    for (const StoredName& name : commit.names) {
        names_[fold_case(name.name)] = name;
    }
    for (const StoredPlayer& player : commit.players) {
        const std::string folded_name = fold_case(player.name);
        players_[folded_name] = player;
        moves_.erase(folded_name);
    }
    for (const PlayerMove& move : commit.moves) {
        moves_[*move.folded_name] = move;
    }
    entities_.take(commit.entities);
    mods_.take(commit.mods);
    moderation_ = commit.moderation ? commit.moderation : moderation_;
    claims_.take(commit.claims);
    clock_ = commit.clock ? commit.clock : clock_;
    history_.append(std::move(commit.history));

    commit.moves.clear();
    commit = {.moves = std::move(commit.moves)};
}

Result<> CommitBatch::write(sql::Database& database) const {
    for (const auto& [key, chunk] : chunks_) {
        FARVOX_TRY(write_chunk(database, chunk));
    }
    for (const auto& [position, data] : block_data_) {
        FARVOX_TRY(write_block_data(database, position, data));
    }
    for (const auto& [key, text] : pending_updates_) {
        FARVOX_TRY(write_pending_updates(database, key, text));
    }
    for (const auto& [folded_name, name] : names_) {
        FARVOX_TRY(write_name(database, name));
    }
    for (const auto& [folded_name, player] : players_) {
        FARVOX_TRY(write_player(database, folded_name, player));
    }
    for (const auto& [folded_name, move] : moves_) {
        FARVOX_TRY(write_move(database, move));
    }
    FARVOX_TRY(entities_.write(database));
    FARVOX_TRY(write_mod_records(database, mods_));
    if (moderation_) {
        FARVOX_TRY(write_moderation(database, *moderation_));
    }
    FARVOX_TRY(write_claims(database, claims_));
    FARVOX_TRY(write_history(database, history_));
    return clock_ ? database.run("UPDATE world SET clock = ?", {*clock_}) : Result<>();
}

} // namespace farvox::server
