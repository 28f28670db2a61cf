#include "common/platform/cpus.hpp"

#include "common/base/temporary_folder.hpp"
#include "common/platform/posix/cpu_quota.hpp"

#include <gtest/gtest.h>

#include <fstream>

namespace farvox {
namespace {

class CpuQuota : public testing::Test {
protected:
    void write(const std::string& name, std::string_view text) const {
        const std::filesystem::path path = root.file(name);
        std::filesystem::create_directories(path.parent_path());
        std::ofstream(path) << text << '\n';
    }

    std::optional<double> quota() const { return cpu_quota(root.path()); }

    TemporaryFolder root;
};

TEST_F(CpuQuota, IsTheSmallestOnTheWayUp) {
    EXPECT_EQ(quota(), std::nullopt);
    write("proc/self/mountinfo", "29 23 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw");
    write("proc/self/cgroup", "0::/pods/one:a/server");
    write("sys/fs/cgroup/pods/one:a/server/cpu.max", "max 100000");
    write("sys/fs/cgroup/pods/other/cpu.max", "1000 100000");
    EXPECT_EQ(quota(), std::nullopt);

    write("sys/fs/cgroup/pods/cpu.max", "800000 100000");
    EXPECT_EQ(quota(), 8);
    write("sys/fs/cgroup/pods/one:a/cpu.max", "125000 50000");
    write("sys/fs/cgroup/pods/one:a/server/cpu.max", "400000 100000");
    EXPECT_EQ(quota(), 2.5);
}

TEST_F(CpuQuota, IsFoundInAContainersOwnNamespace) {
    write("proc/self/mountinfo", "29 23 0:26 / /sys/fs/cgroup ro - cgroup2 cgroup rw");
    write("proc/self/cgroup", "0::/");
    write("sys/fs/cgroup/cpu.max", "50000 100000");
    EXPECT_EQ(quota(), 0.5);
}

TEST_F(CpuQuota, IsFoundInVersionOneWhereOnlyTheContainersPartIsMounted) {
    write("proc/self/mountinfo", "30 23 0:27 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
                                 "31 23 0:28 /docker /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
                                 "32 23 0:29 /a\\134x2db /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct");
    write("proc/self/cgroup", "5:cpuset:/docker\n4:cpu,cpuacct:/a\\x2db\n0::/");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1");
    EXPECT_EQ(quota(), std::nullopt);
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "300000");
    EXPECT_EQ(quota(), 3);
}

} // namespace
} // namespace farvox
