#include "common/platform/cpus.hpp"

#include "common/platform/posix/cpu_quota.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <sstream>
#include <vector>

namespace farvox {
namespace {

enum class CgroupVersion : bool { one, two };

// Where a part of a hierarchy of control groups can be read. A container sees only its own part.
struct CgroupMount {
    CgroupVersion version = CgroupVersion::two;
    std::filesystem::path top_group;
    std::filesystem::path folder;
};

bool lists_cpu(const std::string& comma_list) {
    return ("," + comma_list + ",").find(",cpu,") != std::string::npos;
}

// mountinfo writes a space or a backslash in a path as a backslash and three octal digits.
std::string unescape_mount_path(std::string path) {
    for (size_t at = path.find('\\'); at != std::string::npos; at = path.find('\\', at + 1)) {
        path.replace(at, 4, 1, static_cast<char>(std::strtol(path.substr(at + 1, 3).c_str(), nullptr, 8)));
    }
    return path;
}

// A line is "ID PARENT DEVICE TOP FOLDER ... - TYPE SOURCE OPTIONS".
std::vector<CgroupMount> cpu_mounts(const std::filesystem::path& root) {
    std::vector<CgroupMount> mounts;
    std::ifstream table(root / "proc/self/mountinfo");
    for (std::string line; std::getline(table, line);) {
        std::istringstream stream(line);
        const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
        const auto dash = std::ranges::find(words, "-");
        if (dash - words.begin() < 5 || words.end() - dash < 3) {
            continue;
        }
        if (dash[1] == "cgroup2" || (dash[1] == "cgroup" && lists_cpu(words.back()))) {
            mounts.push_back({dash[1] == "cgroup2" ? CgroupVersion::two : CgroupVersion::one,
                              unescape_mount_path(words[3]), root / unescape_mount_path(words[4].substr(1))});
        }
    }
    return mounts;
}

// A line is "ID:CONTROLLERS:GROUP", with no controllers in version 2.
std::optional<std::filesystem::path> own_group(const std::filesystem::path& root, CgroupVersion version) {
    std::ifstream table(root / "proc/self/cgroup");
    std::string id;
    std::string controllers;
    std::string group;
    while (std::getline(table, id, ':') && std::getline(table, controllers, ':') && std::getline(table, group)) {
        if (version == CgroupVersion::two ? controllers.empty() : lists_cpu(controllers)) {
            return group;
        }
    }
    return std::nullopt;
}

// No quota reads as "max" in version 2, and as -1 in version 1.
std::optional<double> quota_in(const std::filesystem::path& folder, CgroupVersion version) {
    double quota = 0;
    double period = 0;
    if (version == CgroupVersion::two) {
        std::ifstream(folder / "cpu.max") >> quota >> period;
    } else {
        std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
        std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

int cpus_in_affinity() {
    std::array<cpu_set_t, 8> sets{}; // one holds 1,024, and Linux runs on up to 8,192
    return sched_getaffinity(0, sizeof(sets), sets.data()) == 0 ? CPU_COUNT_S(sizeof(sets), sets.data()) : 1;
}

} // namespace

std::optional<double> cpu_quota(const std::filesystem::path& root) {
    std::optional<double> smallest;
    for (const CgroupMount& mount : cpu_mounts(root)) {
        const std::filesystem::path below_top =
            own_group(root, mount.version).value_or("").lexically_relative(mount.top_group);
        if (below_top.empty() || *below_top.begin() == "..") {
            continue;
        }
        std::filesystem::path folder = mount.folder;
        for (const std::filesystem::path& name : "." / below_top) {
            folder /= name;
            if (const std::optional<double> quota = quota_in(folder, mount.version)) {
                smallest = std::min(*quota, smallest.value_or(*quota));
            }
        }
    }
    return smallest;
}

int usable_cpus() {
    const auto cpus = static_cast<double>(cpus_in_affinity());
    return std::max(static_cast<int>(std::min(cpus, cpu_quota().value_or(cpus))), 1);
}

} // namespace farvox
