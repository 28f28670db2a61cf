#include "server/store/backup/upgrade.hpp"

#include "common/base/log.hpp"
#include "common/platform/disk.hpp"
#include "server/store/backup/backup.hpp"
#include "server/store/backup/backup_folder.hpp"
#include "server/store/terrain/terrain_store.hpp"
#include "server/store/world/world_file.hpp"

namespace farvox::server {
namespace {

// It goes by the world's last change, so that an upgrade which is tried again and again leaves one backup.
Result<std::string> name_before_upgrade(const Path& folder, const std::string& backup_folder, int64_t format) {
    sql::Database world = FARVOX_TRY(open_world_snapshot((folder / "world.db").string()));
    const WorldOrigin origin = FARVOX_TRY(read_world_origin(world));
    return BackupFolder(folder, backup_folder, origin.stamp_salt)
        .name(fmt::format("format{}", format), modified_at(folder / "world.db").value_or(0));
}

Result<> back_up_before_upgrade(const Path& folder, const std::string& file, const Redactor& redact) {
    const BackupOptions options{.redact = redact, .spare_bytes = limits::mib};
    Result<BackupSummary> written = write_backup(folder.string(), file, options);
    if (!written && written.error().code == ErrorCode::disk_full) {
        TerrainStore::remove(folder.string());
        written = write_backup(folder.string(), file, options);
    }

    // The copy of a damaged world does not replace the one that an earlier attempt made.
    if (written || (written.error().code == ErrorCode::damaged && file_exists(file))) {
        return {};
    }
    return fail(written.error().code, "the world must be backed up before it is upgraded, so it stays as it is: {}",
                written.error().message);
}

} // namespace

Result<int64_t> stored_format(const Path& folder) {
    const Path path = folder / "world.db";
    std::error_code error;
    if (const uintmax_t bytes = file_size(path, error); bytes == 0 || error == std::errc::no_such_file_or_directory) {
        return 0;
    }

    // A connection that only reads would leave an empty log behind.
    const bool has_log = file_exists(path.string() + "-wal");
    sql::Database database = FARVOX_TRY(sql::Database::open(path.string(), sql::Access::write));
    database.set_checkpoint_on_close(!has_log);
    return check_format(database, world_file_format());
}

Result<> upgrade_world(const Path& folder, const std::string& backup_folder, const Redactor& redact) {
    const int64_t format = FARVOX_TRY(stored_format(folder));
    if (format == 0 || format == world_file_format().newest()) {
        return {};
    }
    const std::string file = FARVOX_TRY(name_before_upgrade(folder, backup_folder, format));
    log::info("upgrading the world from format {} to {}, after a backup to {}", format, world_file_format().newest(),
              file);
    FARVOX_TRY(back_up_before_upgrade(folder, file, redact));
    FARVOX_TRY(open_world_file((folder / "world.db").string(), {}));
    return {};
}

} // namespace farvox::server
