// farvox-server pregen: generates a box of the world ahead of its players.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"

namespace farvox::server {

struct PregenOptions {
    std::string folder;
    std::optional<uint64_t> seed; // random for a new world if not given; an existing world must have it
    BlockPos from;                // two opposite corners, both included
    BlockPos to;
    bool json = false;
};

// Creates the world if need be, skips what is stored already, and prints a summary.
Result<> run_pregen(const PregenOptions& options);

} // namespace farvox::server
