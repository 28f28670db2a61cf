// Runs a tool's many small tasks on a pool of workers, with a progress bar on standard error.
#pragma once

#include "common/base/result.hpp"

#include <functional>

namespace farvox::server {

// Calls `task` with each number below `count`, about in order. The first failure stops the rest and is returned. Work
// that is over within a moment shows no bar. `workers` is as for make_worker_pool.
Result<> run_tasks(std::string_view title, int64_t count, int workers, const std::function<Result<>(int64_t)>& task);

} // namespace farvox::server
