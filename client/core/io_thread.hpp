// The one thread that services the network side of every session in a process.
#pragma once

#include "common/base/clock.hpp"
#include "common/base/result.hpp"
#include "common/platform/waiter.hpp"

#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

namespace farvox::client {

class Session;

class IoThread {
public:
    static Result<std::shared_ptr<IoThread>> start();

    explicit IoThread(Waiter waiter);
    ~IoThread();

private:
    friend class Session;

    // Once remove() returns, the thread no longer touches the session.
    void add(Session& session, SystemHandle handle);
    void remove(SystemHandle handle);

    struct Served {
        Session* session = nullptr;
        TimePoint serviced_at;
    };

    void run(const std::stop_token& stop);
    bool add_idle_handles(std::vector<uint64_t>& due, TimePoint now);
    bool service(uint64_t handle);

    Waiter waiter_;
    std::mutex mutex_;
    std::unordered_map<uint64_t, Served> sessions_; // by wait handle
    std::jthread thread_;
};

} // namespace farvox::client
