#include "common/platform/disk.hpp"

#include "common/platform/posix/descriptor.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace farvox {
namespace {

// The process's mask narrows these.
mode_t mode_for(Readers readers) {
    return readers == Readers::owner ? S_IRUSR | S_IWUSR : DEFFILEMODE;
}

} // namespace

FileHandle open_to_read(const std::filesystem::path& path) {
    return owning(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

FileHandle open_to_append(const std::filesystem::path& path, Readers readers) {
    return owning(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, mode_for(readers)));
}

FileHandle create_new_file(const std::filesystem::path& path, Readers readers) {
    return owning(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode_for(readers)));
}

bool write_all(const FileHandle& file, std::string_view contents) {
    while (!contents.empty()) {
        const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor_of(file), contents.data(), contents.size()));
        if (count < 0) {
            return false;
        }
        contents.remove_prefix(static_cast<size_t>(count));
    }
    return true;
}

bool sync_to_disk(const FileHandle& file) {
    return fsync(descriptor_of(file)) == 0;
}

bool try_lock(const FileHandle& file) {
    return flock(descriptor_of(file), LOCK_EX | LOCK_NB) == 0;
}

bool file_exists(const std::filesystem::path& path) {
    return access(path.c_str(), F_OK) == 0;
}

bool may_write(const std::filesystem::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

bool may_run(const std::filesystem::path& path) {
    return access(path.c_str(), X_OK) == 0;
}

void remove_file(const std::filesystem::path& path) {
    unlink(path.c_str());
}

std::optional<std::time_t> modified_at(const std::filesystem::path& path) {
    struct stat facts {};
    return stat(path.c_str(), &facts) == 0 ? std::optional(facts.st_mtime) : std::nullopt;
}

} // namespace farvox
