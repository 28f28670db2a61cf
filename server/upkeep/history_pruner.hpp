// The thread that removes expired history, at the start and every hour.
#pragma once

#include "server/store/world/world_store.hpp"

#include <thread>

namespace farvox::server {

class HistoryPruner {
public:
    HistoryPruner(WorldStore& store, int64_t history_lifetime_s);

private:
    void run(const std::stop_token& stop);
    Result<HistoryExpiry> read_clock();
    Result<> prune(const std::stop_token& stop);

    WorldStore& store_;
    int64_t lifetime_s_;
    TimePoint last_reading_ = clock_now();
    UnixTime last_date_ = unix_time_now();
    std::jthread thread_;
};

} // namespace farvox::server
