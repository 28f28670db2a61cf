#include "server/tools/tasks.hpp"

#include "common/base/clock.hpp"
#include "common/jobs/executor.hpp"
#include "common/platform/standard_streams.hpp"

#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <mutex>

namespace farvox::server {
namespace {

// On a terminal it redraws one line. In a log it adds a line now and then.
class ProgressBar {
public:
    explicit ProgressBar(std::string_view title) : title_(title) {}

    Duration interval() const { return from_seconds(on_terminal_ ? 0.2 : 2); }

    void show(int64_t done, int64_t count) {
        constexpr size_t width = 30;
        const double share = static_cast<double>(done) / static_cast<double>(count);
        const auto seconds = static_cast<int64_t>(done > 0 ? to_seconds(clock_now() - start_) * (1 / share - 1) : 0);
        print(fmt::format("{}{} [{:.<{}}] {:3}%  {}:{:02} left{}", on_terminal_ ? "\r" : "", title_,
                          std::string(static_cast<size_t>(share * width), '#'), width, static_cast<int>(share * 100),
                          seconds / 60, seconds % 60, on_terminal_ ? "\033[K" : "\n"));
        shown_ = true;
    }

    void finish(int64_t done, int64_t count) {
        if (shown_) {
            show(done, count);
            print(on_terminal_ ? "\n" : "");
        }
    }

private:
    // The work goes on even if nobody reads.
    static void print(const std::string& text) { static_cast<void>(std::fputs(text.c_str(), stderr)); }

    std::string_view title_;
    bool on_terminal_ = standard_error_is_terminal();
    bool shown_ = false;
    TimePoint start_ = clock_now();
};

} // namespace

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
