#include "common/jobs/jobs.hpp"

#include <deque>
#include <mutex>
#include <optional>
#include <shared_mutex>

namespace farvox {

// Queued jobs keep this alive after their owner has gone.
struct Jobs::Shared {
    struct Finished {
        std::shared_ptr<std::atomic<bool>> wanted;
        Delivery delivery; // empty if the job was cancelled before it started
    };

    void push(Finished job) {
        const std::scoped_lock lock(finished_mutex);
        finished.push_back(std::move(job));
    }

    std::optional<Finished> pop() {
        const std::scoped_lock lock(finished_mutex);
        if (finished.empty()) {
            return std::nullopt;
        }
        Finished oldest = std::move(finished.front());
        finished.pop_front();
        return oldest;
    }

    std::function<void()> wake;
    std::mutex finished_mutex;
    std::deque<Finished> finished;
    std::shared_mutex running; // held shared by each running job
    std::mutex gate;           // passed on the way to `running`, or a stream of jobs would never let go of that
    std::atomic<bool> closed = false;
};

Jobs::Jobs(Executor& executor, std::function<void()> wake) : executor_(executor), shared_(std::make_shared<Shared>()) {
    shared_->wake = std::move(wake);
}

Jobs::~Jobs() {
    shared_->closed = true;
    const std::unique_lock nothing_runs(shared_->running);
    shared_->finished.clear();
}

JobHandle Jobs::start(Priority priority, std::function<Delivery()> work) {
    auto wanted = std::make_shared<std::atomic<bool>>(true);
    ++in_flight_;
    executor_.run(priority, [shared = shared_, wanted, work = std::move(work)] {
        std::unique_lock gate(shared->gate);
        const std::shared_lock running(shared->running);
        gate.unlock();
        if (shared->closed) {
            return;
        }
        shared->push({wanted, *wanted ? work() : Delivery()});
        if (shared->wake) {
            shared->wake();
        }
    });
    return JobHandle(std::move(wanted));
}

void Jobs::between_jobs(const std::function<void()>& change) {
    const std::scoped_lock none_starts(shared_->gate);
    const std::unique_lock nothing_runs(shared_->running);
    change();
}

void Jobs::as_a_job(const std::function<void()>& work) const {
    std::unique_lock gate(shared_->gate);
    const std::shared_lock running(shared_->running);
    gate.unlock();
    work();
}

size_t Jobs::deliver() {
    size_t delivered = 0;
    while (const std::optional<Shared::Finished> job = shared_->pop()) {
        --in_flight_;
        if (job->wanted->exchange(false)) {
            job->delivery();
            ++delivered;
        }
    }
    return delivered;
}

} // namespace farvox
