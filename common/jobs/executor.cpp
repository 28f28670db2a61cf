#include "common/jobs/executor.hpp"

#include "common/base/profiler.hpp"
#include "common/platform/cpus.hpp"

#include <oneapi/tbb/concurrent_priority_queue.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <queue>
#include <thread>
#include <tuple>
#include <utility>

namespace farvox {
namespace {

struct QueuedJob {
    Priority priority = 0;
    uint64_t order = 0;
    std::function<void()> work;

    // The queue gives its greatest element first.
    bool operator<(const QueuedJob& other) const {
        return std::tie(other.priority, other.order) < std::tie(priority, order);
    }
};

// TBB has no priorities within an arena, so a task is only a ticket: it runs whichever job is most urgent by then.
class WorkerPool final : public Executor {
public:
    explicit WorkerPool(int workers) : workers_(workers), arena_(workers, 0) {
        // TBB counts on the caller to work too, and would start one thread too few: none on a single core.
        const size_t threads = static_cast<size_t>(std::max(workers, tbb::info::default_concurrency())) + 1;
        thread_limit_.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }

    ~WorkerPool() noexcept override {
        arena_.execute([this] { tickets_.wait(); });
    }

    void run(Priority priority, std::function<void()> job) override {
        queue_.push({priority, next_order_++, std::move(job)});
        arena_.enqueue(tickets_.defer([this] { run_most_urgent(); }));
    }

    int worker_count() const override { return workers_; }

private:
    void run_most_urgent() {
        [[maybe_unused]] thread_local const bool named = (profiler::name_thread("worker"), true);
        if (QueuedJob job; queue_.try_pop(job)) {
            job.work();
        }
    }

    int workers_;
    std::optional<tbb::global_control> thread_limit_;
    tbb::task_arena arena_;
    tbb::task_group tickets_;
    tbb::concurrent_priority_queue<QueuedJob> queue_;
    std::atomic<uint64_t> next_order_ = 0;
};

// For ThreadSanitizer, which cannot see inside Debian's TBB and would report races there that are none.
class PlainThreadPool final : public Executor {
public:
    explicit PlainThreadPool(int workers) {
        for (int n = 0; n < workers; ++n) {
            threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
        }
    }

    void run(Priority priority, std::function<void()> job) override {
        const std::scoped_lock lock(mutex_);
        queue_.push({priority, next_order_++, std::move(job)});
        queued_.notify_one();
    }

    int worker_count() const override { return static_cast<int>(threads_.size()); }

private:
    // Ends only once the queue is empty.
    void work(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (queued_.wait(lock, stop, [this] { return !queue_.empty(); })) {
            std::function<void()> job = queue_.top().work;
            queue_.pop();
            lock.unlock();
            std::exchange(job, nullptr)();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any queued_;
    std::priority_queue<QueuedJob> queue_;
    uint64_t next_order_ = 0;
    std::vector<std::jthread> threads_;
};

class InlineExecutor final : public Executor {
public:
    void run(Priority /*priority*/, std::function<void()> job) override { job(); }
    int worker_count() const override { return 1; }
};

} // namespace

std::unique_ptr<Executor> make_worker_pool(int workers) {
    const int count = workers > 0 ? workers : usable_cpus();
    if (FARVOX_PLAIN_THREADS) {
        return std::make_unique<PlainThreadPool>(count);
    }
    return std::make_unique<WorkerPool>(count);
}

std::unique_ptr<Executor> make_inline_executor() {
    return std::make_unique<InlineExecutor>();
}

} // namespace farvox
