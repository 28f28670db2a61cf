#include "common/platform/waiter.hpp"

#include "common/platform/posix/descriptor.hpp"

#include <sys/epoll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <limits>

namespace farvox {
namespace {

constexpr uint64_t alarm_token = std::numeric_limits<uint64_t>::max();
constexpr int max_ready = 256; // The rest are reported by the next wait.

} // namespace

struct Waiter::System {
    FileHandle poller = owning(epoll_create1(EPOLL_CLOEXEC));
    FileHandle alarm = owning(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
};

std::optional<Waiter> Waiter::create() {
    Waiter waiter(std::make_shared<System>());
    const System& system = *waiter.system_;
    if (!system.poller || !system.alarm || !waiter.watch(system.alarm.get(), alarm_token)) {
        return std::nullopt;
    }
    return waiter;
}

bool Waiter::watch(SystemHandle handle, uint64_t token) {
    epoll_event interest{.events = EPOLLIN, .data = {.u64 = token}};
    return epoll_ctl(descriptor_of(system_->poller), EPOLL_CTL_ADD, descriptor_of(handle), &interest) == 0;
}

bool Waiter::watch_for_room(SystemHandle handle, uint64_t token) {
    epoll_event interest{.events = EPOLLOUT, .data = {.u64 = token}};
    return epoll_ctl(descriptor_of(system_->poller), EPOLL_CTL_ADD, descriptor_of(handle), &interest) == 0;
}

void Waiter::unwatch(SystemHandle handle) {
    epoll_ctl(descriptor_of(system_->poller), EPOLL_CTL_DEL, descriptor_of(handle), nullptr);
}

std::span<const uint64_t> Waiter::wait(std::chrono::nanoseconds timeout) {
    const int64_t timeout_ms = std::clamp<int64_t>(std::chrono::ceil<std::chrono::milliseconds>(timeout).count(), 0,
                                                   std::numeric_limits<int>::max());
    std::array<epoll_event, max_ready> events{};
    const int count =
        epoll_wait(descriptor_of(system_->poller), events.data(), max_ready, static_cast<int>(timeout_ms));

    ready_.clear();
    for (const epoll_event& event : std::span(events).first(static_cast<size_t>(std::max(count, 0)))) {
        const uint64_t token = event.data.u64;
        if (token == alarm_token) {
            eventfd_t wakes = 0;
            eventfd_read(descriptor_of(system_->alarm), &wakes);
        } else {
            ready_.push_back(token);
        }
    }
    return ready_;
}

void Waiter::wake() const {
    eventfd_write(descriptor_of(system_->alarm), 1);
}

} // namespace farvox
