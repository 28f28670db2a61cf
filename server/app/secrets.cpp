#include "server/app/secrets.hpp"

#include "common/base/bytes.hpp"
#include "common/base/limits.hpp"
#include "common/base/log.hpp"
#include "common/base/system_failure.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/file_system.hpp"
#include "common/toml/toml_file.hpp"
#include "server/inviting/invitations.hpp"
#include "server/store/backup/backup_folder.hpp"
#include "server/store/backup/draft.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* password_file_name = "password";
constexpr std::string_view password_note =
    R"(# The password is kept outside this folder. To change it, set it here again; "" removes it.)";

struct SplitSettings {
    std::string text;
    std::optional<std::string> password;
};

// Such as `#password = "last week's"`.
bool is_former_password(std::string_view line) {
    const std::string_view code = trim(line.substr(std::min(line.find_first_not_of("# \t"), line.size())));
    return code.starts_with("password") && code.find('=') != std::string_view::npos && !code.ends_with(R"(= "")");
}

Result<SplitSettings> split_off_password(std::string_view text) {
    const toml::table table = FARVOX_TRY(parse_toml(settings_file_name, text));
    SplitSettings settings;
    toml::source_region place{};
    if (const toml::node* password = table.get("password")) {
        settings.password =
            password->is_integer() ? std::to_string(password->value_or(int64_t{0})) : password->value_or(std::string());
        place = password->source();
    }

    std::vector<std::string_view> kept;
    uint32_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        const bool sets_password = ++number >= place.begin.line && number <= place.end.line;
        if (!sets_password && !is_former_password(line)) {
            kept.push_back(line);
        } else if (number == place.begin.line && settings.password != "") {
            kept.push_back(password_note);
        }
    }
    settings.text = fmt::to_string(fmt::join(kept, "\n"));
    return settings;
}

bool is_sqlite_file(const Path& file) {
    constexpr std::string_view header = "SQLite format 3";
    std::array<char, header.size()> start{};
    const FileHandle handle = open_to_read(file);
    return handle && read_some(handle.get(), start) == start.size() && std::ranges::equal(start, header);
}

// Also to another disk.
Result<> move_into(const Path& folder, const Path& file) {
    std::error_code error;
    fs::create_directories(folder, error);
    Path target = folder / file.filename();
    while (file_exists(target)) {
        target += ".old";
    }
    if (!fs::copy_file(file, target, error)) {
        return system_failure("write", target, error);
    }
    FARVOX_TRY(sync_path(target));
    return fs::remove(file, error) ? Result<>() : system_failure("remove", file, error);
}

// Keeps the time of writing, by which backups are told apart.
Result<> replace_files_of(const Path& backup, const BackupFiles& files) {
    std::error_code ignored;
    const fs::file_time_type written = fs::last_write_time(backup, ignored);
    fs::permissions(backup, fs::perms::owner_write, fs::perm_options::add, ignored);
    FARVOX_TRY(write_backup_files(backup, files));
    fs::last_write_time(backup, written, ignored);
    return {};
}

} // namespace

std::string key_file_of_profile(const Path& world_folder) {
    std::error_code ignored;
    const Path worlds = (fs::absolute(world_folder, ignored) / "..").lexically_normal().parent_path();
    const Path key_file = worlds.parent_path() / "host.key";
    return worlds.filename() == "worlds" && file_exists(key_file) ? key_file.string() : "";
}

OutsideSecrets::OutsideSecrets(Path world_folder, const Path& key_file)
    : world_folder_(std::move(world_folder)), key_file_(key_file), secrets_(key_file.parent_path() / "world-secrets") {}

// Settings that cannot be parsed may hold the password anywhere.
void OutsideSecrets::redact(BackupFiles& files) {
    files.erase(key_file_name);
    if (const auto settings = files.find(settings_file_name); settings != files.end()) {
        if (const Result<SplitSettings> parts = split_off_password(settings->second)) {
            settings->second = parts->text;
        } else {
            files.erase(settings);
        }
    }
}

Result<> OutsideSecrets::check_outside() const {
    if (is_within(key_file_, world_folder_)) {
        return fail(ErrorCode::bad_input, "--key-file {} lies in the world's folder; name a file outside it",
                    key_file_.string());
    }
    return {};
}

// The folder's own key goes last, so that it shows work that was cut short.
Result<> OutsideSecrets::move_out(std::optional<uint64_t> stamp_salt) const {
    FARVOX_TRY(check_outside());
    const Path own_key = world_folder_ / key_file_name;
    if (stamp_salt && file_exists(own_key)) {
        FARVOX_TRY(adopt_key(folder_of(*stamp_salt)));
    }

    std::vector<Path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(world_folder_, error), end; !error && entry != end;
         entry.increment(error)) {
        if (std::error_code gone; entry->is_regular_file(gone) && !entry->is_symlink(gone) && *entry != own_key) {
            files.push_back(*entry);
        }
    }
    if (file_exists(own_key)) {
        files.push_back(own_key);
    }

    Result<> outcome = error ? system_failure("read", world_folder_, error) : Result<>();
    for (const Path& file : files) {
        if (stamp_salt || file.filename() != settings_file_name) {
            const Result<> cleaned = clean(file, folder_of(stamp_salt.value_or(0)));
            outcome = outcome ? cleaned : outcome;
        }
    }
    return outcome;
}

Path OutsideSecrets::folder_of(uint64_t stamp_salt) const {
    return secrets_ / (world_mark(stamp_salt) + world_mark(~stamp_salt));
}

Path OutsideSecrets::key_of(uint64_t stamp_salt) const {
    const Path own = folder_of(stamp_salt) / key_file_name;
    return file_exists(own) ? own : key_file_;
}

Result<std::string> OutsideSecrets::password(uint64_t stamp_salt) const {
    const Path file = folder_of(stamp_salt) / password_file_name;
    return file_exists(file) ? read_file(file, limits::settings_file_bytes) : std::string();
}

// The open databases are not even read: closing a file ends every lock that SQLite has on it in this process.
Result<> OutsideSecrets::clean(const Path& file, const Path& own_folder) const {
    const std::string name = file.filename().string();
    const bool is_at_top = file == world_folder_ / name;
    if (is_at_top && (name == "world.db" || name.starts_with("world.db-") || name.starts_with("terrain.db"))) {
        return {};
    }
    if (is_at_top && name == settings_file_name) {
        return move_password(file, own_folder);
    }
    if (is_at_top && name.starts_with("audit.log")) {
        return move_into(own_folder, file);
    }

    const bool is_debris = name == token_file_name || name.ends_with(draft_suffix) ||
                           name.ends_with(fmt::format("{}-journal", draft_suffix));
    if (name == key_file_name) {
        const std::string key = FARVOX_TRY(read_file(file, limits::settings_file_bytes));
        FARVOX_TRY(keep_key(key));
    } else if (!is_debris) {
        return name != "world.db" && is_sqlite_file(file) ? clean_backup(file, own_folder) : Result<>();
    }
    std::error_code error;
    return fs::remove(file, error) ? Result<>() : system_failure("remove", file, error);
}

Result<> OutsideSecrets::clean_backup(const Path& file, const Path& own_folder) const {
    Result<std::optional<BackupFiles>> stored = std::optional<BackupFiles>();
    {
        Result<sql::Database> backup = sql::Database::open(file.string(), sql::Access::read);
        stored = backup ? read_backup_files(*backup) : backup.error();
    }
    Result<> cleaned = stored ? Result<>() : stored.error();
    if (stored && stored->has_value()) {
        BackupFiles files = **stored;
        if (files.contains(key_file_name)) {
            FARVOX_TRY(keep_key(files.at(key_file_name)));
        }
        redact(files);
        cleaned = files == **stored ? Result<>() : replace_files_of(file, files);
    }
    if (!cleaned && cleaned.error().code == ErrorCode::damaged) {
        log::warn("{} is too damaged to have its secrets removed, and moves to {}", file.string(), own_folder.string());
        return move_into(own_folder, file);
    }
    return cleaned;
}

Result<> OutsideSecrets::move_password(const Path& settings_file, const Path& own_folder) const {
    const std::string text = FARVOX_TRY(read_file(settings_file, limits::settings_file_bytes));
    const SplitSettings parts = FARVOX_TRY(split_off_password(text));
    if (parts.password) {
        FARVOX_TRY(write_file(own_folder / password_file_name, *parts.password));
    }
    return parts.text == text ? Result<>() : write_file(settings_file, parts.text);
}

// Only when the world is first met. A key that appears later is from a run without the key file.
Result<> OutsideSecrets::adopt_key(const Path& own_folder) const {
    const std::string key = FARVOX_TRY(read_file(world_folder_ / key_file_name, limits::settings_file_bytes));
    return is_in_key_file(key) || file_exists(own_folder) ? Result<>() : write_file(own_folder / key_file_name, key);
}

bool OutsideSecrets::is_in_key_file(const std::string& key) const {
    const Result<std::string> own = read_file(key_file_, limits::settings_file_bytes);
    return own && *own == key;
}

// One that is not the key file's may be the last copy of a server's identity.
Result<> OutsideSecrets::keep_key(const std::string& key) const {
    const Path file = secrets_ / fmt::format("former-{:016x}.key", hash_bytes(bytes_of(key)));
    return is_in_key_file(key) ? Result<>() : write_file(file, key);
}

} // namespace farvox::server
