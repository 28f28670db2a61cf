// farvox-server pregen: generates a box of the world ahead of its players.
#pragma once

#include "server/tools/open_world.hpp"

namespace farvox::server {

struct PregenOptions {
    std::string folder;
    WantedWorld world;
    BlockPos from; // two opposite corners, both included
    BlockPos to;
    bool json = false;
    int workers = 0; // as for make_worker_pool
};

// Creates the world if need be, skips what is stored already, and prints a summary.
Result<> run_pregen(const PregenOptions& options);

} // namespace farvox::server
