#include "server/store/backup/backup.hpp"

#include "common/base/files.hpp"
#include "common/platform/disk.hpp"
#include "server/store/world/folder_lock.hpp"
#include "server/store/world/world_file.hpp"

namespace farvox::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* key_name = "server.key";
constexpr const char* settings_name = "server.toml";
constexpr std::array log_suffixes{"-wal", "-shm", "-journal"};

// Left free on the world's own disk, so that a backup is never what stops the world from being saved.
constexpr uintmax_t spare_bytes = 16 * limits::mib;

using Files = std::map<std::string, std::string>; // name to content

void remove_logs(const Path& database) {
    for (const char* suffix : log_suffixes) {
        remove_file(database.string() + suffix);
    }
}

Result<> sync_path(const Path& path) {
    const FileHandle handle = open_to_read(path);
    if (!handle || !sync_to_disk(handle)) {
        return fail("cannot write {}: {}", path.string(), last_system_error());
    }
    return {};
}

// A file that is written under another name, and removed unless it is published.
class Draft {
public:
    explicit Draft(Path final_path) : final_path_(std::move(final_path)), path_(final_path_.string() + ".partial") {}
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    ~Draft() {
        if (handle_) {
            remove_file(path_);
            remove_logs(path_);
        }
    }

    // One that is there already was left by a crash.
    Result<> create(Readers readers) {
        remove_file(path_);
        remove_logs(path_);
        handle_ = create_new_file(path_, readers);
        return handle_ ? Result<>() : failure();
    }

    Result<> write(std::string_view content) { return write_all(handle_, content) ? sync() : failure(); }

    Result<> sync() { return sync_to_disk(handle_) ? Result<>() : failure(); }

    Result<> publish() {
        FARVOX_TRY(sync());
        if (std::rename(path_.c_str(), final_path_.c_str()) != 0) {
            return failure();
        }
        handle_ = FileHandle();
        return sync_path(final_path_.has_parent_path() ? final_path_.parent_path() : ".");
    }

    const Path& path() const { return path_; }

private:
    Error failure() const { return fail("cannot write {}: {}", final_path_.string(), last_system_error()); }

    Path final_path_;
    Path path_;
    FileHandle handle_;
};

// Syncs as it goes: one large sync at the end would hold up the world's commits behind it.
Result<> copy_into(Draft& draft, sql::Database& source, const std::stop_token& stop) {
    Result<sql::Database> copy = sql::Database::open(draft.path(), sql::Access::write);
    FARVOX_TRY(copy);
    FARVOX_TRY(copy->run_script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"));
    return copy->copy_from(source,
                           [&] { return stop.stop_requested() ? fail("the server is stopping") : draft.sync(); });
}

// Without a write-ahead log the copy is one file, and can be read where nothing may be written.
Result<> set_files(const Path& path, const Files& files) {
    Result<sql::Database> copy = sql::Database::open(path, sql::Access::write);
    FARVOX_TRY(copy);
    FARVOX_TRY(copy->run_script("PRAGMA journal_mode = DELETE; PRAGMA secure_delete = ON; "
                                "DROP TABLE IF EXISTS backup_files"));
    if (files.empty()) {
        return {};
    }
    FARVOX_TRY(copy->run_script("CREATE TABLE backup_files (name TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT"));
    for (const auto& [name, content] : files) {
        FARVOX_TRY(copy->run("INSERT INTO backup_files VALUES (?, ?)", {name, bytes_of(content)}));
    }
    return {};
}

// None in a plain world.db.
Result<Files> read_files(sql::Database& backup) {
    const Result<int64_t> has_table = backup.integer("SELECT count(*) FROM sqlite_schema WHERE name = 'backup_files'");
    FARVOX_TRY(has_table);
    Files files;
    if (*has_table != 0) {
        FARVOX_TRY(backup.run("SELECT name, content FROM backup_files", {},
                              [&](const sql::Row& row) { files[row.text(0)] = row.text(1); }));
    }
    return files;
}

Result<Files> gather_files(const Path& folder) {
    Files files;
    for (const char* name : {key_name, settings_name}) {
        if (file_exists(folder / name)) {
            Result<std::string> content = read_file(folder / name, limits::settings_file_bytes);
            FARVOX_TRY(content);
            files[name] = *std::move(content);
        }
    }
    return files;
}

bool is_same_world(sql::Database& database, const WorldOrigin& world) {
    const Result<WorldOrigin> origin = read_world_origin(database);
    return origin && origin->stamp_salt == world.stamp_salt && origin->seed == world.seed;
}

Result<> check_replaceable(const Path& file, sql::Database& world) {
    std::error_code ignored;
    for (const char* suffix : log_suffixes) {
        if (file.string().ends_with(suffix)) {
            return fail("SQLite keeps names that end in {} for itself; choose another", suffix);
        }
    }
    if (!fs::exists(fs::symlink_status(file, ignored))) {
        return {};
    }

    const Result<WorldOrigin> origin = read_world_origin(world);
    FARVOX_TRY(origin);
    if (fs::is_regular_file(file, ignored)) {
        if (Result<sql::Database> earlier = open_world_snapshot(file); earlier && is_same_world(*earlier, *origin)) {
            if (const Result<Files> files = read_files(*earlier); files && !files->empty()) {
                return {};
            }
        }
    }
    return fail("{} exists and is not a backup of this world, so it stays; choose another name", file.string());
}

Result<> check_room(const Path& draft, sql::Database& world) {
    const Result<int64_t> bytes =
        world.integer("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
    FARVOX_TRY(bytes);
    std::error_code error;
    const fs::space_info space = fs::space(draft, error);
    if (const uintmax_t needed = static_cast<uintmax_t>(*bytes) + spare_bytes; !error && space.available < needed) {
        return fail("a backup needs {} MiB free in {}, which has {} MiB; make room, or choose another disk",
                    needed / limits::mib + 1, draft.parent_path().string(), space.available / limits::mib);
    }
    return {};
}

// A second name for a file takes no room. The world stays in place until its successor takes the first name.
Result<> keep_file(const Path& file, const Path& shelf) {
    std::error_code error;
    fs::create_hard_link(file, shelf / file.filename(), error);
    if (error) {
        fs::copy_file(file, shelf / file.filename(), error);
    }
    if (error) {
        return fail("cannot keep {} in {}: {}", file.string(), shelf.string(), error.message());
    }
    return sync_path(shelf / file.filename());
}

Result<std::optional<std::string>> keep_present_world(const Path& folder) {
    std::vector<Path> present;
    for (const char* name : {"world.db", "world.db-wal", "world.db-journal", key_name}) {
        if (file_exists(folder / name)) {
            present.push_back(folder / name);
        }
    }
    if (present.empty()) {
        return std::optional<std::string>();
    }

    const std::string first_choice = folder / ("replaced-" + file_name_time(unix_time_now()));
    std::string shelf = first_choice;
    std::error_code error;
    for (int attempt = 2; !fs::create_directory(shelf, error); ++attempt) {
        if (error) {
            return fail("cannot create {}: {}", shelf, error.message());
        }
        shelf = fmt::format("{}-{}", first_choice, attempt);
    }
    for (const Path& file : present) {
        FARVOX_TRY(keep_file(file, shelf));
    }
    FARVOX_TRY(sync_path(shelf));
    FARVOX_TRY(sync_path(folder));
    return std::optional(shelf);
}

Result<> put_back(const Path& folder, const Files& files, const char* name) {
    const auto found = files.find(name);
    if (found == files.end()) {
        return {};
    }
    Draft draft(folder / name);
    FARVOX_TRY(draft.create(Readers::owner));
    FARVOX_TRY(draft.write(found->second));
    return draft.publish();
}

} // namespace

Result<BackupSummary> write_backup(const std::string& folder, const std::string& file, const std::stop_token& stop) {
    const Result<Files> files = gather_files(folder);
    FARVOX_TRY(files);
    Draft draft(file);
    {
        // While this is open the world's log cannot start again, so it lasts only for the copy.
        Result<sql::Database> world = open_world_snapshot(Path(folder) / "world.db");
        FARVOX_TRY(world);
        FARVOX_TRY(check_replaceable(file, *world));
        std::error_code ignored; // a missing folder is reported by the draft
        fs::create_directories(Path(file).parent_path(), ignored);
        FARVOX_TRY(draft.create(Readers::owner));
        FARVOX_TRY(check_room(draft.path(), *world));
        FARVOX_TRY(copy_into(draft, *world, stop));
    }
    FARVOX_TRY(set_files(draft.path(), *files));

    Result<CheckReport> report = check_world(draft.path(), stop);
    FARVOX_TRY(report);
    if (!report->is_sound() && file_exists(file)) {
        return fail("the world is damaged, so the earlier backup {} stays; run check, or choose another name", file);
    }
    std::error_code ignored;
    const uint64_t bytes = fs::file_size(draft.path(), ignored);
    FARVOX_TRY(draft.publish());
    return BackupSummary{bytes, *std::move(report)};
}

Result<std::optional<std::string>> install_backup(const std::string& folder, const std::string& file) {
    const Result<FileHandle> lock = lock_folder(folder);
    FARVOX_TRY(lock);
    const Path world = Path(folder) / "world.db";
    Draft draft(world);
    Result<Files> files = Files();
    {
        Result<sql::Database> backup = open_world_snapshot(file);
        FARVOX_TRY(backup);
        files = read_files(*backup);
        if (files && files->empty() && Path(file).filename() == "world.db") {
            files = gather_files(Path(file).parent_path()); // a world that was set aside has its key beside it
        }
        FARVOX_TRY(files);
        FARVOX_TRY(draft.create(Readers::anyone));
        FARVOX_TRY(copy_into(draft, *backup, {}));
    }
    FARVOX_TRY(set_files(draft.path(), {}));

    Result<std::optional<std::string>> shelf = keep_present_world(folder);
    FARVOX_TRY(shelf);
    remove_logs(world); // played into the new file, the old one's log would ruin it
    FARVOX_TRY(sync_path(folder));
    FARVOX_TRY(draft.publish());
    FARVOX_TRY(put_back(folder, *files, key_name));
    if (!file_exists(Path(folder) / settings_name)) {
        FARVOX_TRY(put_back(folder, *files, settings_name));
    }
    return shelf;
}

Result<BackedUpChunk> read_backed_up_chunk(const std::string& file, const WorldOrigin& world, ChunkKey key) {
    Result<sql::Database> backup = open_world_snapshot(file);
    FARVOX_TRY(backup);
    if (!is_same_world(*backup, world)) {
        return fail("{} is a backup of another world", file);
    }
    Result<std::vector<std::string>> states = read_state_table(*backup);
    const Result<int64_t> last_row = backup->integer("SELECT max(id) FROM history");
    FARVOX_TRY(states);
    FARVOX_TRY(last_row);

    BackedUpChunk chunk{.states = *std::move(states), .last_history_row = *last_row};
    FARVOX_TRY(backup->run("SELECT slices FROM chunks WHERE (x, y, z) = (?, ?, ?)", {key.x, key.y, key.z},
                           [&](const sql::Row& row) { chunk.blob.emplace(row.blob(0).begin(), row.blob(0).end()); }));
    return chunk;
}

} // namespace farvox::server
