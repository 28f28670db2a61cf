// The thread that writes commits to world.db, and keeps trying until each is saved.
#pragma once

#include "common/base/clock.hpp"
#include "server/store/world/commit_batch.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace farvox::server {

class WorldWriter {
public:
    explicit WorldWriter(sql::Database database);

    Commit submit(Commit commit);
    SaveStatus status() const;
    void on_save(std::function<void()> notify);
    Result<> wait_until_saved(Duration timeout);

    // Afterwards wait_until_saved() does the writing.
    void end_thread() { thread_ = {}; }

    // Runs one transaction on the calling thread, between two commits.
    Result<> write_now(const std::function<Result<>(sql::Database&)>& body);

    // Rewrites the file without its free pages.
    Result<> compact();

    Result<> give_up_durability();

private:
    void run(const std::stop_token& stop);
    Result<> attempt(std::unique_lock<std::mutex>& lock);
    bool has_unsaved() const { return batch_unsaved_ || !queued_.empty(); }

    std::mutex database_mutex_;
    sql::Database database_;

    // Only attempt() uses these.
    std::vector<Commit> taken_;
    CommitBatch batch_;

    mutable std::mutex mutex_; // Guards all below.
    std::condition_variable_any changed_;
    std::vector<Commit> queued_;
    Commit spare_;
    bool batch_unsaved_ = false;
    SaveStatus status_;
    std::function<void()> notify_;

    std::jthread thread_;
};

} // namespace farvox::server
