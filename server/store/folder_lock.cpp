#include "server/store/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <filesystem>

namespace farvox {

Result<FileHandle> lock_folder(const std::string& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        return fail("cannot create the data folder {}: {}", folder, error.message());
    }
    FileHandle handle(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!handle || access(folder.c_str(), W_OK) != 0) {
        return fail("cannot write to the data folder {}: {}; run `chown -R {}` on it (in Docker, on the host's "
                    "folder), or choose another with --data",
                    folder, last_system_error(), geteuid());
    }
    if (flock(handle.get(), LOCK_EX | LOCK_NB) != 0) {
        return errno == EWOULDBLOCK
                   ? fail("the world in {} is in use by another farvox-server; stop that one first", folder)
                   : fail("cannot lock the data folder {}: {}", folder, last_system_error());
    }
    return handle;
}

} // namespace farvox
