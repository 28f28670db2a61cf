#include "common/platform/file_system.hpp"

#include "common/platform/posix/mount_table.hpp"

#include <fcntl.h>
#include <mntent.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <climits>
#include <memory>

namespace farvox {
namespace {

// Not 9p or virtiofs, with which a virtual machine reaches the disk of its own host.
constexpr auto networked_types =
    std::to_array<std::string_view>({"afs", "beegfs", "ceph", "cifs", "fuse.ceph-fuse", "fuse.gcsfuse",
                                     "fuse.glusterfs", "fuse.gvfsd-fuse", "fuse.juicefs", "fuse.rclone", "fuse.s3fs",
                                     "fuse.sshfs", "gfs2", "gpfs", "lustre", "nfs", "nfs4", "ocfs2", "smb3"});

// Absolute, with links followed and no slash at the end.
std::filesystem::path real_path(const std::filesystem::path& path) {
    std::error_code unreadable;
    const std::filesystem::path real = weakly_canonical(absolute(path, unreadable), unreadable);
    return real.has_filename() ? real : real.parent_path();
}

bool starts_with_path(const std::filesystem::path& path, const std::filesystem::path& start) {
    return std::ranges::mismatch(start, path).in1 == start.end();
}

} // namespace

// The deepest mount above the path counts, and of several at one point the last.
MountPoint mount_of(const std::filesystem::path& path, const char* mount_table) {
    const std::filesystem::path real = real_path(path);
    const std::unique_ptr<FILE, int (*)(FILE*)> table(setmntent(mount_table, "re"), endmntent);
    MountPoint found;
    mntent entry{};
    std::array<char, 2 * PATH_MAX> room{};
    while (table && getmntent_r(table.get(), &entry, room.data(), room.size()) != nullptr) {
        if (starts_with_path(real, entry.mnt_dir) && starts_with_path(entry.mnt_dir, found.point)) {
            found = {entry.mnt_dir, entry.mnt_type, std::ranges::count(networked_types, entry.mnt_type) > 0};
        }
    }
    return found;
}

MountPoint mount_of(const std::filesystem::path& path) {
    return mount_of(path, "/proc/self/mounts");
}

std::optional<std::string> flaw_of_file_name(std::string_view name) {
    return name.find('/') != std::string_view::npos ? std::optional<std::string>("it cannot hold a '/'") : std::nullopt;
}

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return starts_with_path(real_path(path), real_path(folder));
}

// The number of an inode alone repeats from one fresh volume to the next.
std::optional<uint64_t> file_identity(const std::filesystem::path& path) {
    struct statx facts {};
    if (statx(AT_FDCWD, path.c_str(), 0, STATX_INO | STATX_BTIME, &facts) != 0) {
        return std::nullopt;
    }
    const uint64_t birth = static_cast<uint64_t>(facts.stx_btime.tv_sec) * 1'000'000'000 + facts.stx_btime.tv_nsec;
    return facts.stx_ino + birth;
}

void keep_new_files_private() {
    umask(S_IRWXG | S_IRWXO);
}

} // namespace farvox
