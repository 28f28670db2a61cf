// The thread that writes commits to world.db, and keeps trying until each is saved.
#pragma once

#include "common/base/clock.hpp"
#include "server/store/database.hpp"
#include "server/store/world_records.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace farvox {

class WorldWriter {
public:
    explicit WorldWriter(sql::Database database);

    void submit(Commit commit);
    SaveStatus status() const;
    void on_save(std::function<void()> notify);
    Result<> wait_until_saved(Duration timeout);

    // Afterwards wait_until_saved() does the writing.
    void end_thread() { thread_ = {}; }

    // Runs one transaction on the calling thread, between two commits.
    Result<> write_now(const std::function<Result<>(sql::Database&)>& body);

    // Rewrites the file without its free pages.
    Result<> compact();

private:
    // Commits merged by key, so that what waits for a failing disk grows with the area changed and not with time.
    struct Batch {
        uint64_t sequence = 0;
        std::map<ChunkKey, Commit::ChunkWrite> chunks;
        std::map<BlockPos, std::optional<BlockData>> block_data;
        std::map<std::pair<ColumnDataKind, ColumnKey>, ColumnData> column_data;
        std::map<std::string, StoredPlayer> players; // By folded name.
        std::optional<int64_t> clock;
        HistoryWrite history; // Only this is not merged, but edits are refused while saving fails.

        void add(Commit newer);
        void add_older(Batch older);
        Result<> write(sql::Database& database) const;
    };

    void run(const std::stop_token& stop);
    Result<> attempt(std::unique_lock<std::mutex>& lock);

    std::mutex database_mutex_;
    sql::Database database_;

    mutable std::mutex mutex_; // Guards all below.
    std::condition_variable_any changed_;
    std::optional<Batch> waiting_;
    bool writing_ = false;
    SaveStatus status_;
    std::function<void()> notify_;

    std::jthread thread_;
};

} // namespace farvox
