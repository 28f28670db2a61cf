// farvox-server check, restore and prune.
#pragma once

#include "common/base/result.hpp"
#include "server/store/unix_time.hpp"

namespace farvox::server {

struct CheckOptions {
    std::string folder;
    std::string file; // a backup, to check instead of the folder's world
    bool json = false;
};

// Prints what it finds, and fails on damage. It changes nothing, so the server may be running.
Result<> run_check(const CheckOptions& options);

struct RestoreOptions {
    std::string folder;
    std::string file;
    bool allow_damaged_chunks = false;
};

Result<> run_restore(const RestoreOptions& options);

struct PruneOptions {
    std::string folder;
    UnixTime history_cutoff = 0;
    bool keep_terrain = false;
};

Result<> run_prune(const PruneOptions& options);

} // namespace farvox::server
