#include "server/store/world/world_writer.hpp"

#include "common/base/log.hpp"

namespace farvox::server {
namespace {

constexpr std::chrono::milliseconds retry_interval{250};

// Its cache would keep every page that was ever written, up to 2 MB, and so grow with the history for hours. The system
// has those pages anyway. A large commit may still hold as many as before it has to spill some to the log.
sql::Database with_small_cache(sql::Database database) {
    if (const Result<> set = database.run_script("PRAGMA cache_size = -256; PRAGMA cache_spill = 500"); !set) {
        log::warn("{}", set.error().message);
    }
    return database;
}

void log_change(const std::optional<Error>& old_error, const Result<>& outcome) {
    if (!outcome && (!old_error || outcome.error().message != old_error->message)) {
        log::error("cannot save, and will keep trying: {}", outcome.error().message);
    } else if (outcome && old_error) {
        log::info("saving works again, and nothing was lost");
    }
}

} // namespace

WorldWriter::WorldWriter(sql::Database database)
    : database_(with_small_cache(std::move(database))), thread_([this](const std::stop_token& stop) { run(stop); }) {}

Commit WorldWriter::submit(Commit commit) {
    const std::scoped_lock lock(mutex_);
    queued_.push_back(std::move(commit));
    changed_.notify_all();
    return std::exchange(spare_, {});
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
        return has_unsaved() ? attempt(lock) : Result<>();
    }
    if (changed_.wait_for(lock, timeout, [this] { return !has_unsaved(); })) {
        return {};
    }
    return status_.error.value_or(fail(ErrorCode::io, "{}: the disk is too slow", database_.path()));
}

Result<> WorldWriter::write_now(const std::function<Result<>(sql::Database&)>& body) {
    const std::scoped_lock lock(database_mutex_);
    return database_.transaction([&] { return body(database_); });
}

Result<> WorldWriter::compact() {
    const std::scoped_lock lock(database_mutex_);
    return database_.run_script("VACUUM");
}

Result<> WorldWriter::give_up_durability() {
    const std::scoped_lock lock(database_mutex_);
    return database_.run_script("PRAGMA synchronous = OFF");
}

void WorldWriter::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return has_unsaved(); })) {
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

// Writes what waits, with the lock released meanwhile. What fails stays in the batch.
Result<> WorldWriter::attempt(std::unique_lock<std::mutex>& lock) {
    std::swap(queued_, taken_);
    batch_unsaved_ = true;
    lock.unlock();
    for (Commit& commit : taken_) {
        batch_.take(commit);
    }
    Result<> outcome = write_now([&](sql::Database& database) { return batch_.write(database); });
    const uint64_t sequence = batch_.sequence();
    if (outcome) {
        batch_ = {};
    }
    lock.lock();

    if (!taken_.empty()) {
        spare_ = std::move(taken_.back());
        taken_.clear();
    }
    log_change(status_.error, outcome);
    if (outcome) {
        status_ = {.saved_sequence = sequence};
        batch_unsaved_ = false;
    } else {
        status_.error = outcome.error();
    }
    changed_.notify_all();
    if (notify_) {
        notify_();
    }
    return outcome;
}

} // namespace farvox::server
