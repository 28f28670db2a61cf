// Where jobs run: on oneTBB workers, or on the caller's thread where a run must replay.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace farvox {

// Lower runs first. Equal priorities run in the order given.
using Priority = int64_t;

class Executor {
public:
    virtual ~Executor() = default;

    virtual void run(Priority priority, std::function<void()> job) = 0;
    virtual int worker_count() const = 0;
};

// `workers` threads, or one for each usable CPU if that is 0. Its end waits for the jobs that were given to it.
std::unique_ptr<Executor> make_worker_pool(int workers = 0);

// Runs each job before run() returns.
std::unique_ptr<Executor> make_inline_executor();

} // namespace farvox
