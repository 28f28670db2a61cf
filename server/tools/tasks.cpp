#include "server/tools/tasks.hpp"

#include "common/base/clock.hpp"
#include "common/jobs/executor.hpp"
#include "server/tools/progress_bar.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace farvox::server {

Result<> run_tasks(std::string_view title, int64_t count, int workers, const std::function<Result<>(int64_t)>& task) {
    std::atomic<int64_t> next = 0;
    std::atomic<int64_t> done = 0;
    std::mutex mutex;
    std::condition_variable worker_ended;
    int ended = 0;
    Result<> outcome;

    const auto work = [&] {
        Result<> result;
        for (int64_t index = next++; index < count && result; index = result ? next++ : next.exchange(count)) {
            result = task(index);
            done += result ? 1 : 0;
        }
        const std::scoped_lock lock(mutex);
        if (outcome) {
            outcome = result;
        }
        ++ended;
        worker_ended.notify_one();
    };

    const std::unique_ptr<Executor> pool = make_worker_pool(workers);
    for (int worker = 0; worker < pool->worker_count(); ++worker) {
        pool->run(0, work);
    }

    ProgressBar bar(title);
    std::unique_lock lock(mutex);
    while (!worker_ended.wait_for(lock, bar.interval(), [&] { return ended == pool->worker_count(); })) {
        bar.show(done, count);
    }
    bar.finish(done, count);
    return outcome;
}

} // namespace farvox::server
