#include "server/store/backup/backup_folder.hpp"

#include "common/base/bytes.hpp"
#include "common/base/log.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/file_system.hpp"
#include "common/platform/system_text.hpp"
#include "server/store/backup/draft.hpp"

#include <algorithm>
#include <charconv>

namespace farvox::server {
namespace {

constexpr std::string_view backup_extension = ".db";

std::string_view kind_of(bool is_sound) {
    return is_sound ? "scheduled" : "damaged";
}

// A snapshot of the disk keeps a folder's identity, and is mounted at another path. Containers all use the same path.
std::string mark_for(const Path& backups, const Path& world_folder, uint64_t stamp_salt) {
    if (is_within(backups, world_folder) && mount_of(backups).point == mount_of(world_folder).point) {
        return world_mark(stamp_salt);
    }
    std::error_code ignored;
    const std::string place = std::filesystem::canonical(world_folder, ignored).string();
    return world_mark(stamp_salt) + world_mark(hash_bytes(bytes_of(place), file_identity(world_folder).value_or(0)));
}

// Of "TIME-NUMBER.db", or 0 for "TIME.db". Nothing for any other name, such as one that an admin gave to a copy.
std::optional<int64_t> number_in(std::string_view rest) {
    const size_t time_length = file_name_time(0).size();
    if (!rest.ends_with(backup_extension) || rest.size() < time_length + backup_extension.size()) {
        return std::nullopt;
    }
    const std::string_view tail = rest.substr(time_length, rest.size() - time_length - backup_extension.size());
    if (tail.empty()) {
        return 0;
    }
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(tail.data() + 1, tail.data() + tail.size(), number);
    const bool is_whole = tail[0] == '-' && error == std::errc() && end == tail.data() + tail.size();
    return is_whole ? std::optional<int64_t>(number) : std::nullopt;
}

void remove_backup(const std::string& file) {
    if (std::error_code error; !std::filesystem::remove(file, error) && error) {
        log::warn("cannot remove the old backup {}: {}", file, error.message());
    }
}

} // namespace

BackupFolder::BackupFolder(const Path& world_folder, const std::string& setting, uint64_t stamp_salt)
    : path_(world_folder / setting), mark_(mark_for(path_, world_folder, stamp_salt)) {}

std::string BackupFolder::name(std::string_view kind, UnixTime time) const {
    return (path_ / fmt::format("{}-{}-{}{}", kind, mark_, file_name_time(time), backup_extension)).string();
}

std::string BackupFolder::scheduled_name(bool is_sound, UnixTime time, int64_t number) const {
    const std::string file =
        fmt::format("{}-{}-{}-{}{}", kind_of(is_sound), mark_, file_name_time(time), number, backup_extension);
    return (path_ / file).string();
}

std::vector<BackupFolder::Scheduled> BackupFolder::scheduled() const {
    std::vector<Scheduled> found;
    for (const std::string& file : files_newest_first(path_)) {
        const std::string name = Path(file).filename().string();
        for (const bool is_sound : {true, false}) {
            const std::string start = fmt::format("{}-{}-", kind_of(is_sound), mark_);
            if (const auto number = name.starts_with(start) ? number_in(name.substr(start.size())) : std::nullopt) {
                found.push_back({file, *number, is_sound});
            }
        }
    }
    std::ranges::sort(found, {}, [](const Scheduled& backup) { return std::tie(backup.number, backup.file); });
    return found;
}

bool BackupFolder::is_own(const Path& file) const {
    return matches_wildcards(fmt::format("*-{}-*{}", mark_, backup_extension), file.filename().string());
}

std::vector<std::string> BackupFolder::own_backups() const {
    std::vector<std::string> files = files_newest_first(path_);
    std::erase_if(
        files, [&](const Path& file) { return !is_own(file) || file.filename().string().starts_with(kind_of(false)); });
    return files;
}

void BackupFolder::keep_newest(size_t count, bool of_sound) const {
    std::vector<Scheduled> series = scheduled();
    std::erase_if(series, [&](const Scheduled& backup) { return backup.is_sound != of_sound; });
    for (size_t index = 0; index + count < series.size(); ++index) {
        remove_backup(series[index].file);
    }

    const std::string debris = fmt::format("{}-{}-*{}{}*", kind_of(true), mark_, backup_extension, draft_suffix);
    for (const std::string& file : files_newest_first(path_)) {
        if (matches_wildcards(debris, Path(file).filename().string())) {
            remove_backup(file);
        }
    }
}

std::vector<std::string> files_newest_first(const Path& folder) {
    using std::filesystem::file_time_type;
    const file_time_type soon = file_time_type::clock::now() + std::chrono::minutes(1); // a file server's clock differs
    std::vector<std::pair<file_time_type, std::string>> dated;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (std::error_code gone; entry->is_regular_file(gone)) {
            const file_time_type written = entry->last_write_time(gone);
            dated.emplace_back(written > soon ? file_time_type::min() : written, entry->path().string());
        }
    }
    std::ranges::sort(dated, std::greater());
    std::vector<std::string> files(dated.size());
    std::ranges::transform(dated, files.begin(), [](const auto& entry) { return entry.second; });
    return files;
}

std::string world_mark(uint64_t stamp_salt) {
    constexpr unsigned hidden_bits = 40;
    return fmt::format("{:06x}", mix_bits(stamp_salt) >> hidden_bits);
}

} // namespace farvox::server
