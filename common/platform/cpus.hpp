// How many CPUs this process may really use.
#pragma once

#include <filesystem>
#include <optional>

namespace farvox {

// Those that it may run on, or fewer under a quota. Part of a CPU does not count, since to overrun a quota stops every
// thread for the rest of the period. At least 1.
int usable_cpus();

// The smallest quota, in CPUs, of the process's control group and those above it, in version 1 or 2. `root` stands for
// "/", under which /proc and the groups are read.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

} // namespace farvox
