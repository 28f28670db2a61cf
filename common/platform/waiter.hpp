// Lets one thread sleep until any of many sockets has data, or until another thread wakes it.
#pragma once

#include "common/platform/file_handle.hpp"

#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace farvox {

// One thread waits; any thread may watch, unwatch and wake.
class Waiter {
public:
    static std::optional<Waiter> create();
    Waiter(Waiter&&) = default;
    Waiter& operator=(Waiter&&) = default;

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
    struct System;

    explicit Waiter(std::shared_ptr<System> system) : system_(std::move(system)) {}

    std::shared_ptr<System> system_;
    std::vector<uint64_t> ready_;
};

} // namespace farvox
