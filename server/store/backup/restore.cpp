#include "server/store/backup/restore.hpp"

#include "common/base/system_failure.hpp"
#include "common/platform/disk.hpp"
#include "server/store/backup/backup_files.hpp"
#include "server/store/backup/backup_folder.hpp"
#include "server/store/backup/draft.hpp"
#include "server/store/world/folder_lock.hpp"
#include "server/store/world/world_file.hpp"

namespace farvox::server {
namespace {

namespace fs = std::filesystem;

// A second name for a file takes no room. The world stays in place until its successor takes the first name.
Result<> keep_file(const Path& file, const Path& shelf) {
    std::error_code error;
    fs::create_hard_link(file, shelf / file.filename(), error);
    if (error) {
        fs::copy_file(file, shelf / file.filename(), error);
    }
    if (error) {
        return system_failure("keep", fmt::format("{} in {}", file.string(), shelf.string()), error);
    }
    return sync_path(shelf / file.filename());
}

Result<std::optional<std::string>> keep_present_world(const Path& folder) {
    std::vector<Path> present;
    for (const char* name : {"world.db", "world.db-wal", "world.db-journal", key_file_name}) {
        if (file_exists(folder / name)) {
            present.push_back(folder / name);
        }
    }
    if (present.empty()) {
        return std::optional<std::string>();
    }

    const std::string first_choice = (folder / ("replaced-" + file_name_time(unix_time_now()))).string();
    std::string shelf = first_choice;
    std::error_code error;
    for (int attempt = 2; !fs::create_directory(shelf, folder, error); ++attempt) {
        if (error) {
            return system_failure("create", shelf, error);
        }
        shelf = fmt::format("{}-{}", first_choice, attempt);
    }
    for (const Path& file : present) {
        FARVOX_TRY(keep_file(file, shelf));
    }
    FARVOX_TRY(sync_path(shelf));
    FARVOX_TRY(sync_path(folder));
    return shelf;
}

Result<> put_back(const Path& folder, const BackupFiles& files, const char* name) {
    const auto found = files.find(name);
    if (found == files.end()) {
        return {};
    }
    Draft draft(folder / name);
    FARVOX_TRY(draft.create());
    FARVOX_TRY(draft.write(found->second));
    return draft.publish();
}

// Gives the files that go with it.
Result<BackupFiles> copy_backup(const Path& file, Draft& draft) {
    sql::Database backup = FARVOX_TRY(open_world_snapshot(file.string()));
    std::optional<BackupFiles> files = FARVOX_TRY(read_backup_files(backup));
    if (!files && file.filename() == "world.db") {
        files = FARVOX_TRY(gather_backup_files(file.parent_path())); // a world that was set aside has its key beside it
    }
    FARVOX_TRY(draft.create());
    FARVOX_TRY(draft.copy_from(backup));
    FARVOX_TRY(write_backup_files(draft.path(), std::nullopt));
    return files.value_or(BackupFiles());
}

// The present world, and then this server's backups that are newer than the one to restore.
std::vector<std::string> newer_states(const RestoreOrder& order, const WorldOrigin& origin) {
    std::vector<std::string> files;
    if (const Path present = Path(order.folder) / "world.db"; file_exists(present)) {
        files.push_back(present.string());
    }
    std::error_code ignored;
    for (std::string& backup : BackupFolder(order.folder, order.backup_folder, origin.stamp_salt).own_backups()) {
        if (fs::last_write_time(backup, ignored) <= fs::last_write_time(order.file, ignored)) {
            break;
        }
        files.push_back(std::move(backup));
    }
    return files;
}

Result<std::vector<CarriedRecords>> bring_up_to_date(const Path& draft, const RestoreOrder& order) {
    sql::Database world = FARVOX_TRY(sql::Database::open(draft.string(), sql::Access::write));
    FARVOX_TRY(migrate(world, world_file_format()));
    const WorldOrigin origin = FARVOX_TRY(read_world_origin(world));
    return order.with_moderation ? std::vector<CarriedRecords>() : carry_over(world, newer_states(order, origin));
}

} // namespace

Result<RestoreReport> install_backup(const RestoreOrder& order) {
    const FileHandle lock = FARVOX_TRY(lock_folder(order.folder));
    const Path folder = order.folder;
    Draft draft(folder / "world.db");
    const BackupFiles files = FARVOX_TRY(copy_backup(order.file, draft));

    RestoreReport report;
    report.carried = FARVOX_TRY(bring_up_to_date(draft.path(), order));
    report.replaced = FARVOX_TRY(keep_present_world(folder));
    remove_logs(folder / "world.db"); // played into the new file, the old one's log would ruin it
    FARVOX_TRY(sync_path(folder));
    FARVOX_TRY(draft.publish());
    FARVOX_TRY(put_back(folder, files, key_file_name));
    if (!file_exists(folder / settings_file_name)) {
        FARVOX_TRY(put_back(folder, files, settings_file_name));
    }
    return report;
}

} // namespace farvox::server
