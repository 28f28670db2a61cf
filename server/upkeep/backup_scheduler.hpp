// The thread that writes backups, on request and on a schedule.
#pragma once

#include "server/store/backup/backup_folder.hpp"
#include "server/store/world/world_store.hpp"
#include "server/upkeep/upkeep_settings.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace farvox::server {

struct BackupStatus {
    std::optional<int64_t> age_s; // of the newest sound backup, if there is one
    std::string error;            // why the last scheduled one failed; empty once one succeeds
};

// The tick thread owns it. Its end abandons a backup that is under way, and leaves nothing of it.
// The calendar only names the files and places the first backup of a run, so a jump of the clock changes no schedule.
class BackupScheduler {
public:
    using Reply = std::function<void(const Result<std::string>&)>;

    // Its thread calls `wake` when there is something to deliver.
    BackupScheduler(const WorldStore& store, UpkeepSettings settings, std::function<void()> wake);

    // Abandons a backup that is under way.
    void change_settings(UpkeepSettings settings);

    // Of what is saved by now. `reply` is called by deliver().
    void back_up(std::string file, Reply reply);
    void deliver();

    BackupStatus status() const;

    std::string backup_folder() const { return folder_.path().string(); }

    // A name in the backup folder that is never deleted.
    std::string new_manual_backup();

    // What the backup folder holds, newest first.
    std::vector<std::string> backups() const { return files_newest_first(folder_.path()); }

private:
    struct Request {
        std::string file;
        Reply reply;
        Result<std::string> outcome = std::string();
    };

    void start();
    TimePoint resume_schedule();
    void run(TimePoint due, const std::stop_token& stop);
    Result<> back_up_on_schedule(const std::stop_token& stop) const;
    TimePoint note_scheduled(const Result<>& outcome);
    void serve_request(const std::stop_token& stop);

    std::string world_folder_;
    uint64_t stamp_salt_;
    UpkeepSettings settings_;
    BackupFolder folder_;
    std::function<void()> wake_;
    UnixTime last_manual_ = 0;

    mutable std::mutex mutex_; // guards all that follows
    std::condition_variable_any requested_;
    std::deque<Request> waiting_;
    std::deque<Request> answered_;
    std::optional<TimePoint> last_sound_;
    std::string error_;

    std::jthread thread_;
};

} // namespace farvox::server
