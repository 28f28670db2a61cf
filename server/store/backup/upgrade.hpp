// Brings a world from an earlier release to the newest format, and backs it up first.
#pragma once

#include "server/store/backup/backup_files.hpp"

namespace farvox::server {

// The format of the world in `folder`, or 0 if it has none. It changes nothing, and the caller has locked the folder.
Result<int64_t> stored_format(const Path& folder);

// Does nothing unless the folder, which the caller has locked, has a world of an older format. That stays as it is
// unless the backup is written, and the migration is one transaction.
Result<> upgrade_world(const Path& folder, const std::string& backup_folder = "backups", const Redactor& redact = {});

} // namespace farvox::server
