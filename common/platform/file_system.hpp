// Which file system a path is on, which file it names, and who may read new files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace farvox {

struct MountPoint {
    std::filesystem::path point;
    std::string type;          // such as "ext4", "nfs4" or "fuse.sshfs"
    bool is_networked = false; // other machines may use its files at the same time
};

// Links are followed, and `path` need not exist. The result is empty where the system does not say.
MountPoint mount_of(const std::filesystem::path& path);

// Whether `path` is `folder` or lies below it, once links are followed.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

// Why a file in a folder cannot have this name, which a user chose. A name with no flaw leads to no other folder.
std::optional<std::string> flaw_of_file_name(std::string_view name);

// A number that a file or a folder keeps for life, and that a copy of it does not have.
std::optional<uint64_t> file_identity(const std::filesystem::path& path);

// From now on, no other user may use the files and folders that this process creates.
void keep_new_files_private();

} // namespace farvox
