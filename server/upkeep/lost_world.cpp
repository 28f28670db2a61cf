#include "server/upkeep/lost_world.hpp"

#include "common/platform/disk.hpp"
#include "common/platform/file_system.hpp"
#include "server/store/backup/backup_files.hpp"
#include "server/store/backup/backup_folder.hpp"
#include "server/store/world/world_check.hpp"
#include "server/store/world/world_file.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// As one word of a shell's command.
std::string shell_word(const std::string& text) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("/._-").find(static_cast<char>(letter)) != std::string::npos;
    };
    if (std::ranges::all_of(text, is_plain)) {
        return text;
    }
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return word + "'";
}

// Nothing for any file but a backup.
std::optional<BackupFiles> files_in_backup(const std::string& file) {
    Result<sql::Database> backup = open_world_snapshot(file);
    const Result<std::optional<BackupFiles>> files = backup ? read_backup_files(*backup) : backup.error();
    return files ? *files : std::nullopt;
}

// Newest first. Several servers may share a backup folder, and each backup holds the key of the one that made it.
std::vector<std::string> backups_of(const Path& folder, const Path& backup_folder) {
    const Result<std::string> key = read_file(folder / key_file_name, limits::settings_file_bytes);
    std::vector<std::string> backups = files_newest_first(backup_folder);
    std::erase_if(backups, [&](const std::string& file) {
        const std::optional<BackupFiles> files = files_in_backup(file);
        return !files || (key && files->contains(key_file_name) && files->at(key_file_name) != *key);
    });
    return backups;
}

// The name of something that a world leaves behind. An admin may put a key, or settings, into a new folder.
std::optional<std::string> trace_of_world(const Path& folder, const std::string& backup_folder, bool is_dedicated) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name == "terrain.db" || name == "audit.log" || name.starts_with("replaced-")) {
            return name;
        }
    }
    const Path backups = folder / backup_folder;
    const bool are_its_own = is_within(backups, folder) || file_exists(folder / key_file_name);
    if (are_its_own && !backups_of(folder, backups).empty()) {
        return "backups";
    }
    if (file_exists(folder / "world.db-wal") && !file_exists(folder / "world.db")) {
        return "world.db-wal";
    }
    if (is_dedicated && file_exists(folder / key_file_name) && file_exists(folder / settings_file_name)) {
        return "server.key and server.toml";
    }
    return std::nullopt;
}

} // namespace

Result<> check_never_held_world(const Path& folder, const std::string& backup_folder, bool is_dedicated) {
    const std::optional<std::string> trace = trace_of_world(folder, backup_folder, is_dedicated);
    if (!trace) {
        return {};
    }
    const Path world = folder / "world.db";
    return fail(ErrorCode::not_found,
                "{} is {}, but the folder has held a world: see its {}. {}. To begin a new world there instead, with "
                "no bans and no names, run `farvox-server create --data {}`",
                world.string(), file_exists(world) ? "empty" : "missing", *trace, restore_advice(folder, backup_folder),
                shell_word(folder.string()));
}

std::string restore_advice(const Path& folder, const std::string& backup_folder) {
    const std::string command = "farvox-server restore --data " + shell_word(folder.string());
    // A restored copy of the world has the same key, and may write to the same folder.
    std::vector<std::string> backups = backups_of(folder, folder / backup_folder);
    std::ranges::stable_partition(backups, [&](const std::string& file) {
        Result<sql::Database> backup = open_world_snapshot(file);
        const Result<WorldOrigin> origin = backup ? read_world_origin(*backup) : backup.error();
        const bool has_a_mark = origin && file.find("-" + world_mark(origin->stamp_salt)) != std::string::npos;
        return !has_a_mark || BackupFolder(folder, backup_folder, origin->stamp_salt).is_own(file);
    });
    for (const std::string& backup : backups) {
        if (const Result<CheckReport> report = check_world(backup); report && report->is_sound()) {
            return fmt::format("The newest sound backup is from {}; to restore it, run `{} {}`",
                               readable_time(modified_at(backup).value_or(0)), command, shell_word(backup));
        }
    }
    return fmt::format("{} has no sound backup of it; to restore a backup from elsewhere, run `{} FILE`",
                       (folder / backup_folder).string(), command);
}

} // namespace farvox::server
