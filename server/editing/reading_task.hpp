// A task that waits until the history is saved, and then has a worker read it.
#pragma once

#include "server/editing/task.hpp"

namespace farvox::server {

template <typename Findings>
class ReadingTask : public Task {
public:
    Result<Progress> step(TaskContext& context) final {
        if (context.is_saved() && reading_.is_idle()) {
            reading_.start(context.jobs, reader(context));
        }
        std::optional<Result<Findings>> findings = reading_.take();
        if (!findings) {
            return Progress::waiting;
        }
        FARVOX_TRY(*findings);
        answer_ = conclude(context, **std::move(findings));
        return Progress::done;
    }

    std::string answer(const TaskContext& context) const final {
        return context.world.save_error().empty() ? answer_
                                                  : answer_ + "\nthe last changes are missing, since saving fails";
    }

protected:
    // It may outlive the task.
    using Reader = std::function<Result<Findings>()>;

    virtual Reader reader(const TaskContext& context) const = 0;

    // Gives the answer.
    virtual std::string conclude(const TaskContext& context, Findings findings) const = 0;

private:
    WorkerJob<Findings> reading_;
    std::string answer_;
};

} // namespace farvox::server
