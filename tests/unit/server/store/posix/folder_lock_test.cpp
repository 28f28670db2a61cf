#include "common/base/files.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/platform/posix/mount_table.hpp"
#include "server/store/world/folder_lock.hpp"

#include <gmock/gmock.h>

namespace farvox::server {
namespace {

constexpr const char* mount_table = R"(/dev/sda1 / ext4 rw 0 0
auto /example/home autofs rw 0 0
files:/home /example/home nfs4 rw,vers=4.2 0 0
/dev/sdb1 /example/home/ada/ssd xfs rw 0 0
//files/games /example/my\040games cifs rw 0 0
ada@files: /example/remote fuse.sshfs rw 0 0
/dev/sdc1 /example/stick fuseblk rw 0 0
)";

TEST(FolderLock, RefusesANetworkFileSystemAndNoOther) {
    const TemporaryFolder files;
    const std::string table = files.file("mounts");
    ASSERT_TRUE(write_file(table, mount_table));
    const auto check = [&](const std::string& folder) {
        return check_local_disk(folder, mount_of(folder, table.c_str()));
    };

    for (const char* local : {"/example", "/example/homely", "/example/home/ada/ssd/world", "/example/stick/world"}) {
        EXPECT_TRUE(check(local)) << local;
    }
    for (const char* remote : {"/example/home/", "/example/my games/world", "/example/stick/../remote/world"}) {
        EXPECT_FALSE(check(remote)) << remote;
    }
    EXPECT_THAT(check("/example/home/ada/world").error().message, testing::HasSubstr("nfs4 at /example/home"));
}

TEST(FolderLock, FollowsALinkOntoANetworkFileSystem) {
    const TemporaryFolder files;
    const Path share = std::filesystem::canonical(files.path()) / "share";
    std::filesystem::create_directory(share);
    std::filesystem::create_directory_symlink(share, files.file("link"));
    ASSERT_TRUE(write_file(files.file("mounts"), fmt::format("files:/ {} nfs rw 0 0\n", share.string())));
    EXPECT_TRUE(mount_of(files.file("link/new world"), files.file("mounts").c_str()).is_networked);
}

TEST(FolderLock, LeavesAFolderThatEveryoneSharesOpen) {
    using std::filesystem::perms;
    const TemporaryFolder shared;
    std::filesystem::permissions(shared.path(), perms::all | perms::sticky_bit);
    ASSERT_TRUE(lock_folder(shared.path()));
    EXPECT_EQ(std::filesystem::status(shared.path()).permissions(), perms::all | perms::sticky_bit);
}

} // namespace
} // namespace farvox::server
