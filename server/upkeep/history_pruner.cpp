#include "server/upkeep/history_pruner.hpp"

#include "common/base/log.hpp"
#include "server/upkeep/trusted_time.hpp"

#include <condition_variable>
#include <mutex>

namespace farvox::limits {
constexpr int64_t pruned_rows_per_commit = 1000;
} // namespace farvox::limits

namespace farvox::server {
namespace {

constexpr std::chrono::seconds pruning_interval{3600};
constexpr int64_t most_drift_s = 60; // of a steady clock, in that time

// Lets the world's own commits in between.
constexpr Duration pruning_pause = std::chrono::milliseconds(20);

// False if it was cut short.
bool sleep_unless_stopped(Duration duration, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
    return !stop.stop_requested();
}

} // namespace

HistoryPruner::HistoryPruner(WorldStore& store, int64_t history_lifetime_s)
    : store_(store), lifetime_s_(history_lifetime_s), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void HistoryPruner::run(const std::stop_token& stop) {
    do {
        if (const Result<> pruned = prune(stop); !pruned) {
            log::warn("the history was not pruned: {}", pruned.error().message);
        }
    } while (sleep_unless_stopped(pruning_interval, stop));
    static_cast<void>(read_clock()); // counts the last part of an hour; without it the history only lasts longer
}

Result<HistoryExpiry> HistoryPruner::read_clock() {
    const auto ran = std::chrono::floor<std::chrono::seconds>(clock_now() - last_reading_);
    const UnixTime date = unix_time_now();
    const bool is_steady = ran >= pruning_interval && std::abs(date - last_date_ - ran.count()) <= most_drift_s;

    const TrustedTime stored = FARVOX_TRY(store_.load_trusted_time());
    const TrustedTime trusted = advance(stored, {date, ran.count(), is_steady}, lifetime_s_);
    FARVOX_TRY(store_.save_trusted_time(trusted));
    last_reading_ += ran;
    last_date_ = date;
    return expiry_by(trusted, date, lifetime_s_);
}

// In short transactions.
Result<> HistoryPruner::prune(const std::stop_token& stop) {
    const HistoryExpiry expiry = FARVOX_TRY(read_clock());
    int64_t removed = 0;
    do {
        removed = FARVOX_TRY(store_.prune_history(expiry, limits::pruned_rows_per_commit));
    } while (removed >= limits::pruned_rows_per_commit && sleep_unless_stopped(pruning_pause, stop));
    return {};
}

} // namespace farvox::server
