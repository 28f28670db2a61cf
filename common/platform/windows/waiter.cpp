#include "common/platform/waiter.hpp"

#include "common/platform/windows/system.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <map>
#include <mutex>
#include <set>

namespace farvox {
namespace {

struct Interest {
    uint64_t token = 0;
    short events = 0;
};

using Interests = std::map<SystemHandle, Interest>;

// Those of every Waiter. It is never destroyed, since handles may be closed until the process ends.
struct Registry {
    std::mutex mutex;
    std::set<Interests*> all;
};

Registry& registry() {
    static Registry& only = *new Registry;
    return only;
}

} // namespace

// WSAPoll takes its list anew at each call, so a change to the list rings the alarm, and the wait goes on with the new.
struct Waiter::System {
    SocketPair alarm = connected_sockets();
    Interests interests;
    std::atomic<bool> is_woken = false;
    std::vector<WSAPOLLFD> polled;

    System() {
        const std::scoped_lock lock(registry().mutex);
        registry().all.insert(&interests);
    }

    System(const System&) = delete;
    System& operator=(const System&) = delete;

    ~System() {
        const std::scoped_lock lock(registry().mutex);
        registry().all.erase(&interests);
    }

    void ring() const { send(socket_of(alarm.writer), "!", 1, 0); }

    bool watch(SystemHandle handle, Interest interest) {
        const std::scoped_lock lock(registry().mutex);
        ring();
        return handle != SystemHandle::none && interests.emplace(handle, interest).second;
    }

    void poll(int timeout_ms, std::vector<uint64_t>& ready) {
        std::unique_lock lock(registry().mutex);
        polled.assign(1, {socket_of(alarm.reader), POLLRDNORM});
        for (const auto& [handle, interest] : interests) {
            polled.push_back({socket_of(handle), interest.events});
        }
        lock.unlock();

        WSAPoll(polled.data(), static_cast<ULONG>(polled.size()), timeout_ms);
        if (std::array<char, 256> rings{}; polled.front().revents != 0) {
            recv(socket_of(alarm.reader), rings.data(), rings.size(), 0);
        }

        lock.lock();
        for (const WSAPOLLFD& each : polled) {
            const auto found = each.revents == 0 ? interests.end() : interests.find(static_cast<SystemHandle>(each.fd));
            if (found != interests.end()) {
                ready.push_back(found->second.token);
            }
        }
    }
};

void unwatch_everywhere(SystemHandle socket) {
    const std::scoped_lock lock(registry().mutex);
    for (Interests* interests : registry().all) {
        interests->erase(socket);
    }
}

std::optional<Waiter> Waiter::create() {
    auto system = std::make_shared<System>();
    if (!system->alarm.writer || !stop_blocking(system->alarm.writer)) {
        return std::nullopt;
    }
    return Waiter(std::move(system));
}

bool Waiter::watch(SystemHandle handle, uint64_t token) {
    return system_->watch(handle, {token, POLLRDNORM});
}

bool Waiter::watch_for_room(SystemHandle handle, uint64_t token) {
    return system_->watch(handle, {token, POLLWRNORM});
}

void Waiter::unwatch(SystemHandle handle) {
    const std::scoped_lock lock(registry().mutex);
    system_->interests.erase(handle);
}

std::span<const uint64_t> Waiter::wait(std::chrono::nanoseconds timeout) {
    using namespace std::chrono;
    const steady_clock::time_point deadline =
        steady_clock::now() + std::min<nanoseconds>(timeout, milliseconds(INT_MAX));
    ready_.clear();
    for (bool goes_on = true; goes_on;) {
        const int64_t left_ms = system_->is_woken ? 0 : ceil<milliseconds>(deadline - steady_clock::now()).count();
        system_->poll(static_cast<int>(std::max<int64_t>(left_ms, 0)), ready_);
        goes_on = !system_->is_woken.exchange(false) && ready_.empty() && steady_clock::now() < deadline;
    }
    return ready_;
}

void Waiter::wake() const {
    if (!system_->is_woken.exchange(true)) {
        system_->ring();
    }
}

} // namespace farvox
