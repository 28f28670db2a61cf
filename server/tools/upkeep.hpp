// farvox-server check, seed, restore and prune.
#pragma once

#include "server/store/backup/restore.hpp"

namespace farvox::server {

struct CheckOptions {
    std::string folder;
    std::string file; // a backup, to check instead of the folder's world
    bool json = false;
};

// Prints what it finds, and fails on damage. It changes nothing, so the server may be running.
Result<> run_check(const CheckOptions& options);

// A line for each folder: its world's seed, or nothing where that cannot be read. It fails if none can. It changes
// nothing, and reads a world of any format.
Result<> print_seeds(std::span<const std::string> folders);

struct RestoreOptions {
    RestoreOrder order;
    bool allow_damaged_chunks = false;
};

Result<> run_restore(const RestoreOptions& options);

struct PruneOptions {
    std::string folder;
    int64_t history_lifetime_s = 0;
    bool trust_clock = false;
    bool keep_terrain = false;
};

Result<> run_prune(const PruneOptions& options);

} // namespace farvox::server
