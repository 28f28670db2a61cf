// A value that a worker makes, and that the main thread looks for once a frame.
#pragma once

#include "common/jobs/executor.hpp"

#include <future>
#include <limits>
#include <optional>

namespace farvox::client {

// The work must own all that it reads, since it may outlive this.
template <typename Value>
class BackgroundJob {
public:
    // A job that is still running is forgotten. Someone is waiting to see this one, so it goes ahead of the terrain.
    void start(Executor& workers, std::function<Value()> work) {
        const auto task = std::make_shared<std::packaged_task<Value()>>(std::move(work));
        result_ = task->get_future();
        workers.run(std::numeric_limits<Priority>::min(), [task] { (*task)(); });
    }

    bool is_running() const { return result_.valid(); }

    std::optional<Value> take() {
        if (!is_running() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            return std::nullopt;
        }
        return result_.get();
    }

private:
    std::future<Value> result_;
};

} // namespace farvox::client
