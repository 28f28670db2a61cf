// The files that a backup holds beside the world: the server's key and its settings.
#pragma once

#include "common/base/files.hpp"

#include <functional>
#include <map>

namespace farvox::server {

namespace sql {
class Database;
}

constexpr const char* key_file_name = "server.key";
constexpr const char* settings_file_name = "server.toml";

// From name to content.
using BackupFiles = std::map<std::string, std::string>;

// Takes out of the files what a backup must not hold.
using Redactor = std::function<void(BackupFiles&)>;

// Those that a world's folder has.
Result<BackupFiles> gather_backup_files(const Path& folder);

// Nothing in a plain world.db.
Result<std::optional<BackupFiles>> read_backup_files(sql::Database& backup);

// Replaces them, and leaves no trace of the old ones in the file. Without `files` the result is a plain world.db.
Result<> write_backup_files(const Path& backup, const std::optional<BackupFiles>& files);

} // namespace farvox::server
