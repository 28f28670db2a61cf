// Makes a backup the world of a folder.
#pragma once

#include "server/store/backup/carry_over.hpp"

namespace farvox::server {

struct RestoreOrder {
    std::string folder;
    std::string file;          // the caller has checked it
    std::string backup_folder; // as in the settings
    bool with_moderation = false;
};

struct RestoreReport {
    std::optional<std::string> replaced; // the folder that keeps what was there, if anything was
    std::vector<CarriedRecords> carried; // empty with the backup's moderation
};

// A server must not be running. The world is at the newest format afterwards.
Result<RestoreReport> install_backup(const RestoreOrder& order);

} // namespace farvox::server
