// A backup is one SQLite file: world.db as of one commit, with the server's key and settings in one more table.
#pragma once

#include "server/store/backup/backup_files.hpp"
#include "server/store/world/world_check.hpp"
#include "server/store/world/world_records.hpp"

namespace farvox::server {

struct BackupOptions {
    Redactor redact{}; // may be empty
    std::stop_token stop{};

    // Left free on the disk, so that a backup is never what stops the world from being saved.
    uintmax_t spare_bytes = 16 * limits::mib;
};

struct BackupSummary {
    uint64_t bytes = 0;
    CheckReport report; // of the copy, which holds whatever damage the world has
};

// Copies the world in `folder`, whose server goes on saving meanwhile. The file appears whole or not at all, and only
// its owner may read it. It replaces nothing but an earlier backup of the same world.
Result<BackupSummary> write_backup(const std::string& folder, const std::string& file,
                                   const BackupOptions& options = {});

// Whether both are the same world, at whatever times.
bool is_same_world(const WorldOrigin& one, const WorldOrigin& other);

} // namespace farvox::server
