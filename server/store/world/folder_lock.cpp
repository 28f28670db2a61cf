#include "server/store/world/folder_lock.hpp"

#include "common/platform/disk.hpp"
#include "common/platform/user.hpp"

#include <filesystem>

namespace farvox::server {

Result<FileHandle> lock_folder(const std::string& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        return fail("cannot create the data folder {}: {}", folder, error.message());
    }
    FileHandle handle = open_to_read(folder);
    if (!handle || !may_write(folder)) {
        return fail("cannot write to the data folder {}: {}; run `chown -R {}` on it (in Docker, on the host's "
                    "folder), or choose another with --data",
                    folder, last_system_error(), user_number());
    }
    if (!try_lock(handle)) {
        return last_system_error_is(std::errc::operation_would_block)
                   ? fail("the world in {} is in use by another farvox-server; stop that one first", folder)
                   : fail("cannot lock the data folder {}: {}", folder, last_system_error());
    }
    return handle;
}

} // namespace farvox::server
