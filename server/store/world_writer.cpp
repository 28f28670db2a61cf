#include "server/store/world_writer.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "server/store/history_store.hpp"

namespace farvox {
namespace {

constexpr std::chrono::milliseconds retry_interval{250};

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

Result<> write_column_data(sql::Database& database, const ColumnData& data) {
    const int kind = static_cast<int>(data.kind);
    if (data.bytes.empty()) {
        return database.run("DELETE FROM column_data WHERE (kind, x, z) = (?, ?, ?)",
                            {kind, data.column.x, data.column.z});
    }
    return database.run("REPLACE INTO column_data VALUES (?, ?, ?, ?)",
                        {kind, data.column.x, data.column.z, bytes_of(data.bytes)});
}

Result<> write_player(sql::Database& database, std::string_view folded_name, const StoredPlayer& player) {
    const BlockPos bed = player.bed.value_or(BlockPos());
    return database.run("REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        {folded_name, player.name, player.key, player.position[0], player.position[1],
                         player.position[2], player.yaw, player.pitch, player.flying ? 1 : 0, player.health,
                         player.inventory, player.bed ? 1 : 0, bed.x, bed.y, bed.z});
}

void log_change(const std::string& old_error, const Result<>& outcome) {
    if (!outcome && outcome.error().message != old_error) {
        log::error("cannot save, and will keep trying: {}", outcome.error().message);
    } else if (outcome && !old_error.empty()) {
        log::info("saving works again, and nothing was lost");
    }
}

} // namespace

void WorldWriter::Batch::add(Commit newer) {
    FARVOX_ASSERT(newer.sequence >= sequence);
    sequence = newer.sequence;
    for (const Commit::ChunkWrite& write : newer.chunks) {
        FARVOX_ASSERT(write.key.level == 0 && write.chunk != nullptr);
        chunks[write.key] = write;
    }
    for (Commit::BlockDataWrite& write : newer.block_data) {
        block_data[write.position] = std::move(write.data);
    }
    for (const ColumnData& data : newer.column_data) {
        column_data[{data.kind, data.column}] = data;
    }
    for (const StoredPlayer& player : newer.players) {
        players[fold_case(player.name)] = player;
    }
    clock = newer.clock ? newer.clock : clock;
    history.append(std::move(newer.history));
}

// Merging maps keeps the entries that are already there.
void WorldWriter::Batch::add_older(Batch older) {
    sequence = std::max(sequence, older.sequence);
    chunks.merge(older.chunks);
    block_data.merge(older.block_data);
    column_data.merge(older.column_data);
    players.merge(older.players);
    clock = clock ? clock : older.clock;
    older.history.append(std::move(history));
    history = std::move(older.history);
}

Result<> WorldWriter::Batch::write(sql::Database& database) const {
    for (const auto& [key, chunk] : chunks) {
        FARVOX_TRY(write_chunk(database, chunk));
    }
    for (const auto& [position, data] : block_data) {
        FARVOX_TRY(write_block_data(database, position, data));
    }
    for (const auto& [key, data] : column_data) {
        FARVOX_TRY(write_column_data(database, data));
    }
    for (const auto& [folded_name, player] : players) {
        FARVOX_TRY(write_player(database, folded_name, player));
    }
    FARVOX_TRY(write_history(database, history));
    return clock ? database.run("UPDATE world SET clock = ?", {*clock}) : Result<>();
}

WorldWriter::WorldWriter(sql::Database database)
    : database_(std::move(database)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void WorldWriter::submit(Commit commit) {
    const std::scoped_lock lock(mutex_);
    (waiting_ ? *waiting_ : waiting_.emplace(Batch{})).add(std::move(commit));
    changed_.notify_all();
}

SaveStatus WorldWriter::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

void WorldWriter::on_save(std::function<void()> notify) {
    const std::scoped_lock lock(mutex_);
    notify_ = std::move(notify);
}

Result<> WorldWriter::wait_until_saved(Duration timeout) {
    std::unique_lock lock(mutex_);
    if (!thread_.joinable()) {
        return waiting_ ? attempt(lock) : Result<>();
    }
    if (changed_.wait_for(lock, timeout, [this] { return !waiting_ && !writing_; })) {
        return {};
    }
    return Error{status_.error.empty() ? database_.path() + ": the disk is too slow" : status_.error};
}

Result<> WorldWriter::write_now(const std::function<Result<>(sql::Database&)>& body) {
    const std::scoped_lock lock(database_mutex_);
    return database_.transaction([&] { return body(database_); });
}

Result<> WorldWriter::compact() {
    const std::scoped_lock lock(database_mutex_);
    return database_.run_script("VACUUM");
}

void WorldWriter::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return waiting_.has_value(); })) {
        const bool is_last_attempt = stop.stop_requested();
        const Result<> outcome = attempt(lock);
        if (is_last_attempt) {
            return;
        }
        if (!outcome) {
            changed_.wait_for(lock, stop, retry_interval, [] { return false; });
        }
    }
}

// Writes what waits, with the lock released meanwhile. What fails goes back to wait.
Result<> WorldWriter::attempt(std::unique_lock<std::mutex>& lock) {
    Batch batch = *std::exchange(waiting_, std::nullopt);
    writing_ = true;
    lock.unlock();
    Result<> outcome = write_now([&](sql::Database& database) { return batch.write(database); });
    lock.lock();
    writing_ = false;

    log_change(status_.error, outcome);
    if (outcome) {
        status_ = {.saved_sequence = batch.sequence};
    } else {
        status_.error = outcome.error().message;
        (waiting_ ? *waiting_ : waiting_.emplace(Batch{})).add_older(std::move(batch));
    }
    changed_.notify_all();
    if (notify_) {
        notify_();
    }
    return outcome;
}

} // namespace farvox
