#include "common/jobs/jobs.hpp"

#include <gtest/gtest.h>

#include <semaphore>
#include <thread>

namespace farvox {
namespace {

TEST(Jobs, RunByPriorityOnAWorkerAndNotOnceCancelled) {
    const std::unique_ptr<Executor> pool = make_worker_pool(1);
    std::binary_semaphore started(0);
    std::binary_semaphore go_on(0);
    std::counting_semaphore<> finished(0);
    std::vector<int> ran;
    std::vector<int> delivered;
    Jobs jobs(*pool, [&] { finished.release(); });

    std::vector<JobHandle> handles;
    const auto submit = [&](int priority) {
        const auto work = [&, priority] {
            if (ran.empty()) {
                started.release();
                go_on.acquire();
            }
            return ran.emplace_back(priority);
        };
        handles.push_back(jobs.submit(priority, work, [&](int result) { delivered.push_back(result); }));
    };
    submit(9);
    started.acquire();
    for (const int priority : {3, 1, 4, 2}) {
        submit(priority);
    }
    handles[0].cancel(); // running
    handles[3].cancel(); // queued
    go_on.release();
    for (size_t n = 0; n < handles.size(); ++n) {
        finished.acquire();
    }

    EXPECT_EQ(jobs.deliver(), 3);
    EXPECT_EQ(ran, (std::vector{9, 1, 2, 3}));
    EXPECT_EQ(delivered, (std::vector{1, 2, 3}));
    EXPECT_EQ(jobs.in_flight(), 0);
}

TEST(Jobs, TheirEndWaitsForTheOneThatRuns) {
    const std::unique_ptr<Executor> pool = make_worker_pool(1);
    std::binary_semaphore started(0);
    std::atomic<bool> ended = false;
    {
        Jobs jobs(*pool);
        const auto work = [&] {
            started.release();
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            return ended = true;
        };
        const JobHandle handle = jobs.submit(0, work, [](bool /*result*/) {});
        started.acquire();
    }
    EXPECT_TRUE(ended);
}

} // namespace
} // namespace farvox
