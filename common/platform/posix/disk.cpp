#include "common/platform/disk.hpp"

#include "common/platform/posix/descriptor.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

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

std::FILE* open_journal(const std::filesystem::path& path) {
    return std::fopen(path.c_str(), "a+be");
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

bool sync_to_disk(const std::filesystem::path& path) {
    const FileHandle file = open_to_read(path);
    return file && sync_to_disk(file);
}

bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

// Some file systems have no links.
bool rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to) {
    return link(from.c_str(), to.c_str()) == 0 || (errno != EEXIST && replace_file(from, to));
}

FileHandle try_lock_folder(const std::filesystem::path& folder) {
    FileHandle lock = open_to_read(folder);
    return lock && flock(descriptor_of(lock), LOCK_EX | LOCK_NB) == 0 ? std::move(lock) : FileHandle();
}

void close_to_others(const std::filesystem::path& path) {
    constexpr mode_t others = S_IRWXG | S_IRWXO;
    struct stat facts {};
    if (stat(path.c_str(), &facts) == 0 && (facts.st_mode & others) != 0 &&
        (facts.st_mode & S_ISVTX) == 0) { // a sticky folder, such as /tmp, is shared on purpose
        chmod(path.c_str(), facts.st_mode & ALLPERMS & ~others);
    }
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
