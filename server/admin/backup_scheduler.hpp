// The thread that writes backups, on request and on a schedule, and prunes the history.
#pragma once

#include "server/admin/command_runner.hpp"
#include "server/admin/upkeep_settings.hpp"
#include "server/store/world/world_store.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace farvox::server {

// The tick thread owns it. Its end abandons a backup that is under way, and leaves nothing of it.
class BackupScheduler {
public:
    // Its thread calls `wake` when there is something to deliver.
    BackupScheduler(WorldStore& store, UpkeepSettings settings, std::function<void()> wake);

    // Of what is saved by now. `reply` is called by deliver().
    void back_up(std::string file, CommandReply reply);
    void deliver();

    std::string backup_folder() const;

    // A name in the backup folder that retention leaves alone.
    std::string new_manual_backup() const;

    // What the backup folder holds, newest first.
    std::vector<std::string> backups() const;

private:
    struct Request {
        std::string file;
        CommandReply reply;
        Result<std::string> outcome = std::string();
    };

    void run(const std::stop_token& stop);
    UnixTime first_backup_due() const;
    Result<> back_up_on_schedule(const std::stop_token& stop) const;
    bool prune();
    std::string series(std::string_view kind) const;

    WorldStore& store_;
    UpkeepSettings settings_;
    std::function<void()> wake_;

    std::mutex mutex_; // guards the two queues
    std::condition_variable_any requested_;
    std::deque<Request> waiting_;
    std::deque<Request> answered_;

    std::jthread thread_;
};

} // namespace farvox::server
