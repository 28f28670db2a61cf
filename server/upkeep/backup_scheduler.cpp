#include "server/upkeep/backup_scheduler.hpp"

#include "common/base/log.hpp"
#include "common/base/system_failure.hpp"
#include "common/platform/disk.hpp"
#include "server/store/backup/backup.hpp"

#include <utility>

namespace farvox::limits {
constexpr size_t waiting_backups = 4;
} // namespace farvox::limits

namespace farvox::server {
namespace {

using std::chrono::seconds;

constexpr seconds longest_retry{600};

// Keeps every sum of times in range.
constexpr int64_t longest_span_s = 10 * 366 * seconds_per_day;

constexpr const char* damage_note = "The world is damaged, and so is this copy; run farvox-server check";

std::string describe(const std::string& file, const BackupSummary& summary) {
    const std::string mods = describe_needed_mods(summary.report.mods);
    return fmt::format("backed up to {}: {} edited chunks, {:.1f} MiB{}{}{}{}", file, summary.report.chunks,
                       static_cast<double>(summary.bytes) / limits::mib, mods.empty() ? "" : "; ", mods,
                       summary.report.is_sound() ? "" : ". ", summary.report.is_sound() ? "" : damage_note);
}

// On the steady clock. Nothing for a file that is missing, or from the future and so of unknown age.
std::optional<TimePoint> written_at(const Path& file) {
    constexpr int64_t clock_difference_s = 60; // of a file server
    const std::optional<UnixTime> written = modified_at(file);
    if (!written || *written > unix_time_now() + clock_difference_s) {
        return std::nullopt;
    }
    return clock_now() - seconds(std::clamp<int64_t>(unix_time_now() - *written, 0, longest_span_s));
}

} // namespace

BackupScheduler::BackupScheduler(const WorldStore& store, UpkeepSettings settings, std::function<void()> wake)
    : world_folder_(store.folder()), stamp_salt_(store.origin().stamp_salt), settings_(std::move(settings)),
      folder_(world_folder_, settings_.backup_folder, stamp_salt_), wake_(std::move(wake)) {
    start();
}

void BackupScheduler::change_settings(UpkeepSettings settings) {
    thread_ = {};
    settings_ = std::move(settings);
    folder_ = BackupFolder(world_folder_, settings_.backup_folder, stamp_salt_);
    start();
}

void BackupScheduler::start() {
    settings_.backup_every_s = std::min(settings_.backup_every_s, longest_span_s);
    thread_ = std::jthread([this, due = resume_schedule()](const std::stop_token& stop) { run(due, stop); });
}

// Two in one second get names of their own.
std::string BackupScheduler::new_manual_backup() {
    last_manual_ = std::max(unix_time_now(), last_manual_ + 1);
    return folder_.name("manual", last_manual_);
}

void BackupScheduler::back_up(std::string file, Reply reply) {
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

BackupStatus BackupScheduler::status() const {
    const std::scoped_lock lock(mutex_);
    const auto age_s = [](TimePoint then) { return std::chrono::floor<seconds>(clock_now() - then).count(); };
    return {last_sound_ ? std::optional(age_s(*last_sound_)) : std::nullopt, error_};
}

// Takes up what the last run left, and gives the time of the first backup. That is counted from the last one, or from
// the world's first start, so that restarts do not put it off.
TimePoint BackupScheduler::resume_schedule() {
    if (const std::vector<std::string> sound = folder_.own_backups(); !sound.empty()) {
        last_sound_ = written_at(sound.front());
    }
    if (settings_.backup_every_s == 0) {
        return TimePoint::max();
    }

    const std::vector<BackupFolder::Scheduled> earlier = folder_.scheduled();
    if (!earlier.empty() && !earlier.back().is_sound) {
        return clock_now(); // which shows whether the world has been mended
    }
    const Path key = Path(world_folder_) / key_file_name;
    const Path first_file = file_exists(key) ? key : Path(world_folder_) / settings_file_name;
    const std::optional<TimePoint> last = written_at(earlier.empty() ? first_file : Path(earlier.back().file));
    return last ? *last + seconds(settings_.backup_every_s) : clock_now();
}

void BackupScheduler::run(TimePoint due, const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        if (clock_now() >= due) {
            const Result<> outcome = back_up_on_schedule(stop);
            if (stop.stop_requested()) {
                return;
            }
            due = note_scheduled(outcome);
        }
        std::unique_lock lock(mutex_);
        const TimePoint next_look = std::min(due, clock_now() + std::chrono::hours(1)); // Windows cannot wait for max()
        if (requested_.wait_until(lock, stop, next_look, [this] { return !waiting_.empty(); })) {
            lock.unlock();
            serve_request(stop);
        }
    }
}

// A copy of a damaged world is kept, and counts as a failure.
Result<> BackupScheduler::back_up_on_schedule(const std::stop_token& stop) const {
    const std::vector<BackupFolder::Scheduled> earlier = folder_.scheduled();
    const int64_t number = earlier.empty() ? 1 : earlier.back().number + 1;
    const UnixTime date = unix_time_now();
    const std::string written = folder_.scheduled_name(true, date, number);
    const BackupSummary summary = FARVOX_TRY(write_backup(world_folder_, written, {settings_.redact, stop}));

    const bool is_sound = summary.report.is_sound();
    const std::string file = folder_.scheduled_name(is_sound, date, number);
    if (written != file && !replace_file(written, file)) {
        return system_failure("rename", written);
    }
    folder_.keep_newest(settings_.backup_keep, is_sound);
    if (!is_sound) {
        return Error{describe(file, summary), ErrorCode::damaged};
    }
    log::info("{}", describe(file, summary));
    return {};
}

// Gives the time of the next one. Damage does not pass by itself, so it gets no early retry.
TimePoint BackupScheduler::note_scheduled(const Result<>& outcome) {
    const bool retries = !outcome && outcome.error().code != ErrorCode::damaged;
    if (!outcome) {
        log::error("{}{}", retries ? "the scheduled backup failed, and will be tried again: " : "",
                   outcome.error().message);
    }
    const std::scoped_lock lock(mutex_);
    error_ = outcome ? "" : outcome.error().message;
    last_sound_ = outcome ? clock_now() : last_sound_;
    const seconds interval(settings_.backup_every_s);
    return clock_now() + (retries ? std::min(interval, longest_retry) : interval);
}

// The request stays in the queue meanwhile, and so counts against its limit.
void BackupScheduler::serve_request(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const std::string file = waiting_.front().file;
    lock.unlock();
    const Result<BackupSummary> summary = write_backup(world_folder_, file, {settings_.redact, stop});
    lock.lock();

    if (summary && summary->report.is_sound()) {
        last_sound_ = clock_now();
    }
    waiting_.front().outcome = summary ? Result<std::string>(describe(file, *summary)) : summary.error();
    answered_.push_back(std::move(waiting_.front()));
    waiting_.pop_front();
    wake_();
}

} // namespace farvox::server
