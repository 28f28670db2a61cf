// Lets one thread sleep until any of many sockets has data, or until another thread wakes it.
#pragma once

#include "common/platform/file_handle.hpp"

#include <chrono>
#include <cstdint>
#include <span>
#include <vector>

namespace farvox {

// One thread waits; any thread may watch, unwatch and wake.
class Waiter {
public:
    static std::optional<Waiter> create();

    // `token` is the caller's name for the handle, any value but the largest. False for a handle that cannot be
    // waited on, such as a regular file. Closing a handle unwatches it.
    bool watch(SystemHandle handle, uint64_t token);
    bool watch_for_room(SystemHandle handle, uint64_t token); // to write in, instead
    void unwatch(SystemHandle handle);

    // Gives the tokens of the handles that can be read, valid until the next wait; none after a time-out or a wake.
    std::span<const uint64_t> wait(std::chrono::nanoseconds timeout);

    // Ends the current wait, or else the next one.
    void wake() const;

private:
    Waiter(FileHandle poller, FileHandle alarm);

    FileHandle poller_;
    FileHandle alarm_;
    std::vector<uint64_t> ready_;
};

} // namespace farvox
