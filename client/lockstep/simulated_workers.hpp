// An executor on the simulation's thread, whose jobs can take a while and overtake each other.
#pragma once

#include "common/jobs/executor.hpp"

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

namespace farvox::lockstep {

class SimulatedWorkers final : public Executor {
public:
    explicit SimulatedWorkers(uint32_t seed) : random_(seed) {}

    void run(Priority /*priority*/, std::function<void()> job) override {
        if (steps_per_job == 0) {
            job();
        } else {
            waiting_.push_back(std::move(job));
        }
    }

    int worker_count() const override { return 1; }

    void step() {
        for (std::function<void()>& job : std::exchange(waiting_, {})) {
            if (random_() % std::max(steps_per_job, 1U) == 0) {
                job();
            } else {
                waiting_.push_back(std::move(job));
            }
        }
    }

    uint32_t steps_per_job = 0; // on average; with 0, a job is done before run() returns

private:
    std::mt19937 random_;
    std::vector<std::function<void()>> waiting_;
};

} // namespace farvox::lockstep
