#include "server/store/world/folder_lock.hpp"

#include "common/base/files.hpp"
#include "common/base/system_failure.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/user.hpp"

#include <algorithm>
#include <array>

namespace farvox::server {
namespace {

// How the names start of what a server keeps in its folder.
constexpr auto own_names =
    std::to_array<std::string_view>({"audit.log", "backups", "damaged-chunk_", "replaced-", "server.key", "server.log",
                                     "server.toml", "terrain.db", "world.db"});

// What a link in the folder leads to may be shared on purpose, and stays as it is.
void make_private(const Path& folder) {
    namespace fs = std::filesystem;
    std::error_code error;
    close_to_others(folder);
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        const auto starts_name = [&](std::string_view start) { return name.starts_with(start); };
        if (entry.depth() == 0 && std::ranges::none_of(own_names, starts_name)) {
            entry.disable_recursion_pending();
        } else if (!entry->is_symlink(error)) {
            close_to_others(entry->path());
        }
    }
}

} // namespace

Result<> check_local_disk(const std::string& folder, const MountPoint& mount) {
    if (mount.is_networked) {
        return fail(ErrorCode::not_allowed,
                    "{} is on a network file system ({} at {}), where a world cannot be locked and would be damaged; "
                    "move the folder to a local disk. Its backup_folder may stay on the network",
                    folder, mount.type, mount.point.string());
    }
    return {};
}

Result<FileHandle> lock_folder(const std::string& folder) {
    FARVOX_TRY(check_local_disk(folder, mount_of(Path(folder) / "world.db")));
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        return system_failure("create the data folder", folder, error);
    }
    if (!may_write(folder)) {
        const std::string cause = last_system_error();
        return fail(ErrorCode::not_allowed, "cannot write to the data folder {}: {}; {}, or choose another with --data",
                    folder, cause, how_to_gain_a_folder());
    }
    FileHandle handle = try_lock_folder(folder);
    if (!handle) {
        return last_system_error_is(std::errc::operation_would_block)
                   ? fail(ErrorCode::not_allowed,
                          "the world in {} is in use by another farvox-server; stop that one first", folder)
                   : system_failure("lock the data folder", folder);
    }
    make_private(folder);
    return handle;
}

} // namespace farvox::server
