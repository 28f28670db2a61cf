#include "client/core/io_thread.hpp"

#include "client/core/session.hpp"
#include "common/base/profiler.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Between two batches of pieces, so that a thread that waits for a session's lock gets it.
constexpr Duration breather = std::chrono::microseconds(50);

// With more sessions than this, each is serviced every other tick, as often as a bot sends, and takes its steps
// together.
constexpr size_t most_sessions_every_step = 64;
constexpr uint64_t steps_together = 2 * steps_per_second / ticks_per_second;

} // namespace

Result<std::shared_ptr<IoThread>> IoThread::start() {
    std::optional<Waiter> waiter = Waiter::create();
    if (!waiter) {
        return fail("cannot wait for the network: {}", last_system_error());
    }
    return std::make_shared<IoThread>(*std::move(waiter));
}

IoThread::IoThread(Waiter waiter)
    : waiter_(std::move(waiter)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

IoThread::~IoThread() {
    thread_.request_stop();
    waiter_.wake();
}

void IoThread::add(Session& session, int handle) {
    const std::scoped_lock lock(mutex_);
    sessions_[handle] = &session;
    waiter_.watch(handle, handle);
    session.service(clock_now()); // sends the first datagram
}

void IoThread::remove(int handle) {
    const std::scoped_lock lock(mutex_);
    waiter_.unwatch(handle);
    sessions_.erase(handle);
}

void IoThread::run(const std::stop_token& stop) {
    profiler::name_thread("network");
    TimePoint next_step = clock_now();
    uint64_t step = 0;
    std::vector<uint64_t> due; // after a round: those with more to read
    while (!stop.stop_requested()) {
        if (!due.empty()) {
            std::this_thread::sleep_for(breather);
        }
        const Duration patience = due.empty() ? std::max(next_step - clock_now(), Duration()) : Duration();
        const std::span<const uint64_t> readable = waiter_.wait(patience);
        due.insert(due.end(), readable.begin(), readable.end());
        if (const TimePoint now = clock_now(); now >= next_step) {
            next_step = std::max(next_step + step_duration, now);
            add_step_handles(due, ++step);
        }
        std::ranges::sort(due);
        due.erase(std::ranges::unique(due).begin(), due.end());
        std::erase_if(due, [this](uint64_t handle) { return !service(handle); });
    }
}

void IoThread::add_step_handles(std::vector<uint64_t>& due, uint64_t step) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [handle, session] : sessions_) {
        if (sessions_.size() <= most_sessions_every_step || (handle + step) % steps_together == 0) {
            due.push_back(handle);
        }
    }
}

bool IoThread::service(uint64_t handle) {
    const std::scoped_lock lock(mutex_);
    const auto found = sessions_.find(handle);
    return found != sessions_.end() && found->second->service(clock_now());
}

} // namespace farvox::client
