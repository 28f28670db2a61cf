#include "server/admin/backup_scheduler.hpp"

#include "common/base/files.hpp"
#include "common/base/log.hpp"
#include "common/platform/disk.hpp"
#include "server/store/backup/backup.hpp"

#include <utility>

namespace farvox::limits {
constexpr size_t waiting_backups = 4;
constexpr int64_t pruned_rows_per_commit = 1000;
} // namespace farvox::limits

namespace farvox::server {

namespace {

constexpr int64_t pruning_interval_s = 3600;
constexpr int64_t longest_retry_s = 600;

// Lets the world's own commits in between.
constexpr Duration pruning_pause = std::chrono::milliseconds(20);

// The calendar can jump, as it does when a machine wakes up.
constexpr int64_t longest_sleep_s = 60;

constexpr std::string_view extension = ".db";

// Those whose path starts with `start`, in order of their names.
std::vector<std::string> files_in(const Path& folder, std::string_view start) {
    std::vector<std::string> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path().string().starts_with(start)) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

// Also removes what a crash left of a backup, but nothing that an admin made of one, such as a .db.gz. `newest` stays
// even if the clock was set back.
void keep_only(const std::string& series, const std::string& newest, size_t count) {
    std::vector<std::string> files = files_in(Path(series).parent_path(), series);
    std::erase(files, newest);
    size_t kept = 1;
    std::for_each(files.rbegin(), files.rend(), [&](const std::string& file) {
        const bool is_debris = file.find(".db.partial", series.size()) != std::string::npos;
        const bool is_surplus = file.ends_with(extension) && ++kept > count;
        if (std::error_code error; (is_debris || is_surplus) && !std::filesystem::remove(file, error)) {
            log::warn("cannot remove the old backup {}: {}", file, error.message());
        }
    });
}

std::string describe(const std::string& file, const BackupSummary& summary) {
    const std::string line = fmt::format("backed up to {}: {} edited chunks, {:.1f} MiB", file, summary.report.chunks,
                                         static_cast<double>(summary.bytes) / limits::mib);
    return summary.report.is_sound() ? line
                                     : line + ". The world is damaged, and so is this copy; run farvox-server check";
}

} // namespace

BackupScheduler::BackupScheduler(WorldStore& store, UpkeepSettings settings, std::function<void()> wake)
    : store_(store), settings_(std::move(settings)), wake_(std::move(wake)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void BackupScheduler::back_up(std::string file, CommandReply reply) {
    std::unique_lock lock(mutex_);
    if (waiting_.size() >= limits::waiting_backups) {
        lock.unlock();
        reply(fail("{} backups are waiting already; try again when they are done", limits::waiting_backups));
        return;
    }
    waiting_.push_back({std::move(file), std::move(reply)});
    requested_.notify_one();
}

void BackupScheduler::deliver() {
    std::unique_lock lock(mutex_);
    while (!answered_.empty()) {
        const Request request = std::move(answered_.front());
        answered_.pop_front();
        lock.unlock();
        request.reply(request.outcome);
        lock.lock();
    }
}

std::string BackupScheduler::backup_folder() const {
    return Path(store_.folder()) / settings_.backup_folder;
}

std::string BackupScheduler::new_manual_backup() const {
    return series("manual") + file_name_time(unix_time_now()) + std::string(extension);
}

std::vector<std::string> BackupScheduler::backups() const {
    std::vector<std::pair<UnixTime, std::string>> dated;
    for (const std::string& file : files_in(backup_folder(), "")) {
        dated.emplace_back(modified_at(file).value_or(0), file);
    }
    std::ranges::sort(dated, std::greater());
    std::vector<std::string> files(dated.size());
    std::ranges::transform(dated, files.begin(), [](const auto& entry) { return entry.second; });
    return files;
}

void BackupScheduler::run(const std::stop_token& stop) {
    UnixTime pruning_due = 0;
    UnixTime backup_due = settings_.backup_every_s > 0 ? first_backup_due() : INT64_MAX;
    while (!stop.stop_requested()) {
        if (unix_time_now() >= pruning_due) {
            pruning_due = unix_time_now() + (prune() ? 0 : pruning_interval_s);
        }
        if (unix_time_now() >= backup_due) {
            const Result<> done = back_up_on_schedule(stop);
            if (!done && !stop.stop_requested()) {
                log::error("the scheduled backup failed, and will be tried again: {}", done.error().message);
            }
            backup_due = unix_time_now() + std::min(settings_.backup_every_s, done ? INT64_MAX : longest_retry_s);
        }

        const std::chrono::seconds until_due(
            std::min(std::min(pruning_due, backup_due) - unix_time_now(), longest_sleep_s));
        std::unique_lock lock(mutex_);
        if (requested_.wait_for(lock, stop, std::max<Duration>(until_due, pruning_pause),
                                [this] { return !waiting_.empty(); })) {
            const std::string file = waiting_.front().file;
            lock.unlock();
            const Result<BackupSummary> summary = write_backup(store_.folder(), file, stop);
            lock.lock();
            waiting_.front().outcome = summary ? Result<std::string>(describe(file, *summary)) : summary.error();
            answered_.push_back(std::move(waiting_.front()));
            waiting_.pop_front();
            wake_();
        }
    }
}

// Counted from the last backup, or from the world's first start, so that restarts do not put it off.
UnixTime BackupScheduler::first_backup_due() const {
    const UnixTime now = unix_time_now();
    UnixTime last = modified_at(store_.folder() + "/server.key").value_or(0);
    for (const std::string_view kind : {"scheduled", "damaged"}) {
        for (const std::string& file : files_in(backup_folder(), series(kind))) {
            last = std::max(last, file.ends_with(extension) ? modified_at(file).value_or(0) : 0);
        }
    }
    return std::min(last, now) + settings_.backup_every_s;
}

// Copies of a damaged world are a series of their own, so that they never push out the sound ones.
Result<> BackupScheduler::back_up_on_schedule(const std::stop_token& stop) const {
    const std::string ending = file_name_time(unix_time_now()) + std::string(extension);
    const std::string written = series("scheduled") + ending;
    const Result<BackupSummary> summary = write_backup(store_.folder(), written, stop);
    FARVOX_TRY(summary);

    const bool is_sound = summary->report.is_sound();
    const std::string start = series(is_sound ? "scheduled" : "damaged");
    std::error_code error;
    std::filesystem::rename(written, start + ending, error);
    if (error) {
        return fail("cannot rename {}: {}", written, error.message());
    }
    keep_only(start, start + ending, settings_.backup_keep);
    log::write(is_sound ? log::Level::info : log::Level::error, describe(start + ending, *summary));
    return {};
}

// One short transaction. Tells whether more has expired.
bool BackupScheduler::prune() {
    const Result<int64_t> removed =
        store_.prune_history(settings_.history_cutoff(unix_time_now()), limits::pruned_rows_per_commit);
    if (!removed) {
        log::warn("the history was not pruned: {}", removed.error().message);
    }
    return removed && *removed == limits::pruned_rows_per_commit;
}

// The start of the paths of one kind of backup. It names the world, so that several can share a folder.
std::string BackupScheduler::series(std::string_view kind) const {
    constexpr unsigned hidden_bits = 40; // the salt is a secret
    return Path(backup_folder()) / fmt::format("{}-{:06x}-", kind, mix_bits(store_.origin().stamp_salt) >> hidden_bits);
}

} // namespace farvox::server
