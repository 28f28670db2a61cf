#include "server/store/backup/backup_files.hpp"

#include "common/base/limits.hpp"
#include "common/platform/disk.hpp"
#include "server/store/sql/database.hpp"

namespace farvox::server {

Result<BackupFiles> gather_backup_files(const Path& folder) {
    BackupFiles files;
    for (const char* name : {key_file_name, settings_file_name}) {
        if (file_exists(folder / name)) {
            files[name] = FARVOX_TRY(read_file(folder / name, limits::settings_file_bytes));
        }
    }
    return files;
}

Result<std::optional<BackupFiles>> read_backup_files(sql::Database& backup) {
    const int64_t tables = FARVOX_TRY(backup.integer("SELECT count(*) FROM sqlite_schema WHERE name = 'backup_files'"));
    if (tables == 0) {
        return std::optional<BackupFiles>();
    }
    BackupFiles files;
    FARVOX_TRY(backup.run("SELECT name, content FROM backup_files", {},
                          [&](const sql::Row& row) { files[row.text(0)] = row.text(1); }));
    return files;
}

// Without a write-ahead log the copy is one file, and can be read where nothing may be written.
Result<> write_backup_files(const Path& backup, const std::optional<BackupFiles>& files) {
    sql::Database copy = FARVOX_TRY(sql::Database::open(backup.string(), sql::Access::write));
    FARVOX_TRY(copy.run_script("PRAGMA journal_mode = DELETE; PRAGMA secure_delete = ON"));
    return copy.transaction([&]() -> Result<> {
        FARVOX_TRY(copy.run_script("DROP TABLE IF EXISTS backup_files"));
        if (!files) {
            return {};
        }
        FARVOX_TRY(copy.run_script("CREATE TABLE backup_files (name TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT"));
        for (const auto& [name, content] : *files) {
            FARVOX_TRY(copy.run("INSERT INTO backup_files VALUES (?, ?)", {name, bytes_of(content)}));
        }
        return {};
    });
}

} // namespace farvox::server
