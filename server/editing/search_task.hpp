// Lists the changes that a filter lets through, anywhere in the world.
#pragma once

#include "server/editing/change_sample.hpp"
#include "server/editing/history_filter.hpp"
#include "server/editing/task.hpp"

namespace farvox::server {

struct Search {
    HistoryFilter filter;
    size_t most_lines = 0;
    bool is_brief = false; // for a person's chat
    SampleTaker on_found{};
};

// How many there are and whose, and then a line for each of the newest. What nature did by itself is left out.
std::unique_ptr<Task> search_task(Search search);

} // namespace farvox::server
