#include "client/core/io_thread.hpp"

#include "client/core/session.hpp"
#include "common/base/profiler.hpp"
#include "protocol/net/turns.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Between two batches of pieces, so that a thread that waits for a session's lock gets it.
constexpr Duration breather = std::chrono::microseconds(50);

// More sessions than this are a swarm. A bot then takes its steps and sends them when its snapshot comes, every other
// tick, so that they share a datagram with its acknowledgements. It is serviced by the clock only if that is late.
constexpr size_t most_sessions_every_step = 64;
constexpr Duration longest_rest_in_a_swarm = ticks_per_bots_turn * tick_duration + tick_duration / 2;

// To wake a thread costs the sender of a datagram more than the datagram does.
constexpr Duration gathering_in_a_swarm = std::chrono::milliseconds(1);

uint64_t token_of(SystemHandle handle) {
    return static_cast<uint64_t>(handle);
}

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

void IoThread::add(Session& session, SystemHandle handle) {
    const std::scoped_lock lock(mutex_);
    sessions_[token_of(handle)] = {&session, clock_now()};
    waiter_.watch(handle, token_of(handle));
    session.service(clock_now()); // sends the first datagram
}

void IoThread::remove(SystemHandle handle) {
    const std::scoped_lock lock(mutex_);
    waiter_.unwatch(handle);
    sessions_.erase(token_of(handle));
}

void IoThread::run(const std::stop_token& stop) {
    profiler::name_thread("network");
    TimePoint next_step = clock_now();
    bool is_swarm = false;
    std::vector<uint64_t> due; // after a round: those with more to read
    while (!stop.stop_requested()) {
        if (!due.empty() || is_swarm) {
            std::this_thread::sleep_for(due.empty() ? gathering_in_a_swarm : breather);
        }
        const Duration patience = due.empty() ? std::max(next_step - clock_now(), Duration()) : Duration();
        const std::span<const uint64_t> readable = waiter_.wait(patience);
        due.insert(due.end(), readable.begin(), readable.end());
        if (const TimePoint now = clock_now(); now >= next_step) {
            is_swarm = add_idle_handles(due, now);
            next_step = std::max(next_step + (is_swarm ? tick_duration : step_duration), now);
        }
        std::ranges::sort(due);
        due.erase(std::ranges::unique(due).begin(), due.end());
        std::erase_if(due, [this](uint64_t handle) { return !service(handle); });
    }
}

// Tells whether they are a swarm.
bool IoThread::add_idle_handles(std::vector<uint64_t>& due, TimePoint now) {
    const std::scoped_lock lock(mutex_);
    const bool is_swarm = sessions_.size() > most_sessions_every_step;
    for (const auto& [handle, served] : sessions_) {
        if (!is_swarm || now - served.serviced_at >= longest_rest_in_a_swarm) {
            due.push_back(handle);
        }
    }
    return is_swarm;
}

bool IoThread::service(uint64_t handle) {
    const std::scoped_lock lock(mutex_);
    const auto found = sessions_.find(handle);
    if (found == sessions_.end()) {
        return false;
    }
    Served& served = found->second;
    served.serviced_at = clock_now();
    return served.session->service(served.serviced_at, sessions_.size() > most_sessions_every_step);
}

} // namespace farvox::client
