// One thread's prioritised, cancellable jobs: each works on an executor, and its result comes back to that thread.
#pragma once

#include "common/jobs/executor.hpp"

#include <atomic>
#include <functional>
#include <memory>
#include <utility>

namespace farvox {

// Keeps a job wanted. Once it is dropped, the job does not start, or its result is not delivered.
class [[nodiscard]] JobHandle {
public:
    JobHandle() = default;
    explicit JobHandle(std::shared_ptr<std::atomic<bool>> wanted) : wanted_(std::move(wanted)) {}
    JobHandle(JobHandle&&) = default;
    ~JobHandle() { cancel(); }

    JobHandle& operator=(JobHandle&& other) noexcept {
        cancel();
        wanted_ = std::move(other.wanted_);
        return *this;
    }

    void cancel() {
        if (wanted_) {
            *wanted_ = false;
            wanted_.reset();
        }
    }

    // Whether the result is still to be delivered.
    bool pending() const { return wanted_ && *wanted_; }

private:
    std::shared_ptr<std::atomic<bool>> wanted_;
};

// Declare it after whatever the jobs use: its end waits for those that are running and drops the rest.
class Jobs {
public:
    // A worker calls `wake` when a result is ready, so that the owner need not poll.
    explicit Jobs(Executor& executor, std::function<void()> wake = {});
    ~Jobs();

    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;

    // Runs `work()` on the executor, and later `done(result)` inside deliver().
    template <typename Work, typename Done>
    JobHandle submit(Priority priority, Work work, Done done) {
        return start(priority, [work = std::move(work), done = std::move(done)]() mutable -> Delivery {
            return [result = std::make_shared<decltype(work())>(work()), done = std::move(done)]() mutable {
                done(std::move(*result));
            };
        });
    }

    // Calls `done` for the jobs that have finished, and gives their number.
    size_t deliver();

    // Runs `change` on this thread while none of these jobs does, so that it may alter what they read.
    void between_jobs(const std::function<void()>& change);

    // Runs `work` on this thread, which may be any, and has between_jobs() wait for it as for one of these jobs.
    void as_a_job(const std::function<void()>& work) const;

    // Jobs that are queued, running, or finished and not yet delivered.
    size_t in_flight() const { return in_flight_; }

    int worker_count() const { return executor_.worker_count(); }

private:
    using Delivery = std::function<void()>;
    struct Shared;

    JobHandle start(Priority priority, std::function<Delivery()> work);

    Executor& executor_;
    std::shared_ptr<Shared> shared_;
    size_t in_flight_ = 0;
};

} // namespace farvox
