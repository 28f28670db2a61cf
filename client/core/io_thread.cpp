#include "client/core/io_thread.hpp"

#include "client/core/session.hpp"
#include "common/base/profiler.hpp"

#include <algorithm>

namespace farvox {
namespace {

// Between two batches of pieces, so that a thread that waits for a session's lock gets it.
constexpr Duration breather = std::chrono::microseconds(50);

} // namespace

Result<std::shared_ptr<IoThread>> IoThread::start() {
    Result<Waiter> waiter = Waiter::create();
    FARVOX_TRY(waiter);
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
    std::vector<uint64_t> due; // after a round: those with more to read
    while (!stop.stop_requested()) {
        if (!due.empty()) {
            std::this_thread::sleep_for(breather);
        }
        const Duration patience = due.empty() ? std::max(next_step - clock_now(), Duration()) : Duration();
        for (const uint64_t handle : waiter_.wait(patience)) {
            if (std::ranges::find(due, handle) == due.end()) {
                due.push_back(handle);
            }
        }
        if (const TimePoint now = clock_now(); now >= next_step) {
            next_step = std::max(next_step + step_duration, now);
            due = all_handles();
        }
        std::erase_if(due, [this](uint64_t handle) { return !service(handle); });
    }
}

std::vector<uint64_t> IoThread::all_handles() {
    const std::scoped_lock lock(mutex_);
    std::vector<uint64_t> handles;
    handles.reserve(sessions_.size());
    for (const auto& [handle, session] : sessions_) {
        handles.push_back(handle);
    }
    return handles;
}

bool IoThread::service(uint64_t handle) {
    const std::scoped_lock lock(mutex_);
    const auto found = sessions_.find(handle);
    return found != sessions_.end() && found->second->service(clock_now());
}

} // namespace farvox
