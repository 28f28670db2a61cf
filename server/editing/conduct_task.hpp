// Sums up what each of some players has done, so that staff can tell raiders from newcomers.
#pragma once

#include "server/editing/history_filter.hpp"
#include "server/editing/task.hpp"

namespace farvox::server {

// "Of others" is what anyone outside the group built or stored. Generated land and its loot are nobody's.
struct Conduct {
    int64_t placed = 0;
    int64_t dug = 0;
    int64_t broke = 0; // blocks and signs of others, also by a flood
    int64_t took = 0;  // items from containers of others, less what they put in
    int64_t killed = 0;

    bool did_harm() const { return broke > 0 || took > 0 || killed > 0; }

    Conduct& operator+=(const Conduct& more);
};

using ConductByName = std::map<std::string, Conduct>; // folded

// `report` gives the answer.
std::unique_ptr<Task> conduct_task(HistoryFilter group, std::function<std::string(const ConductByName&)> report);

} // namespace farvox::server
