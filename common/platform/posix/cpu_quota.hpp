// The share of the CPUs that a container allows.
#pragma once

#include <filesystem>
#include <optional>

namespace farvox {

// The smallest quota, in CPUs, of the process's control group and those above it, in version 1 or 2. `root` stands for
// "/", under which /proc and the groups are read.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

} // namespace farvox
