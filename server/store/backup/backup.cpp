#include "server/store/backup/backup.hpp"

#include "common/platform/disk.hpp"
#include "server/store/backup/draft.hpp"
#include "server/store/world/world_file.hpp"

namespace farvox::server {
namespace {

namespace fs = std::filesystem;

bool is_backup_of(const Path& file, const WorldOrigin& world) {
    Result<sql::Database> backup = open_world_snapshot(file.string());
    if (!backup) {
        return false;
    }
    const Result<WorldOrigin> origin = read_world_origin(*backup);
    const Result<std::optional<BackupFiles>> files = read_backup_files(*backup);
    return origin && is_same_world(*origin, world) && files && files->has_value();
}

Result<> check_replaceable(const Path& file, sql::Database& world) {
    std::error_code ignored;
    for (const char* suffix : log_suffixes) {
        if (file.string().ends_with(suffix)) {
            return fail(ErrorCode::bad_input, "SQLite keeps names that end in {} for itself; choose another", suffix);
        }
    }
    if (!fs::exists(fs::symlink_status(file, ignored))) {
        return {};
    }
    const WorldOrigin origin = FARVOX_TRY(read_world_origin(world));
    if (fs::is_regular_file(file, ignored) && is_backup_of(file, origin)) {
        return {};
    }
    return fail(ErrorCode::not_allowed, "{} exists and is not a backup of this world, so it stays; choose another name",
                file.string());
}

Result<> check_room(const Path& draft, sql::Database& world, uintmax_t spare_bytes) {
    const int64_t bytes =
        FARVOX_TRY(world.integer("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"));
    std::error_code error;
    const fs::space_info space = fs::space(draft, error);
    if (const uintmax_t needed = static_cast<uintmax_t>(bytes) + spare_bytes; !error && space.available < needed) {
        return fail(ErrorCode::disk_full,
                    "a backup needs {} MiB free in {}, which has {} MiB; make room, or choose another disk",
                    needed / limits::mib + 1, draft.parent_path().string(), space.available / limits::mib);
    }
    return {};
}

} // namespace

bool is_same_world(const WorldOrigin& one, const WorldOrigin& other) {
    return one.stamp_salt == other.stamp_salt && one.seed == other.seed;
}

Result<BackupSummary> write_backup(const std::string& folder, const std::string& file, const BackupOptions& options) {
    BackupFiles files = FARVOX_TRY(gather_backup_files(folder));
    if (options.redact) {
        options.redact(files);
    }
    std::error_code ignored;
    Draft draft(file);
    {
        // While this is open the world's log cannot start again, so it lasts only for the copy.
        sql::Database world = FARVOX_TRY(open_world_snapshot((Path(folder) / "world.db").string()));
        FARVOX_TRY(check_replaceable(file, world));
        fs::create_directories(Path(file).parent_path(), ignored); // a missing folder is reported by the draft
        FARVOX_TRY(draft.create());
        FARVOX_TRY(check_room(draft.path(), world, options.spare_bytes));
        FARVOX_TRY(draft.copy_from(world, options.stop));
    }
    FARVOX_TRY(write_backup_files(draft.path(), files));

    CheckReport report = FARVOX_TRY(check_world(draft.path().string(), options.stop));
    if (!report.is_sound() && file_exists(file)) {
        return fail(ErrorCode::damaged,
                    "the world is damaged, so the earlier backup {} stays; run check, or choose another name", file);
    }
    const uint64_t bytes = fs::file_size(draft.path(), ignored);
    FARVOX_TRY(draft.publish());
    return BackupSummary{bytes, std::move(report)};
}

} // namespace farvox::server
