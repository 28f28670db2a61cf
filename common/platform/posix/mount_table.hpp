// Lets a test stand in for the system's table of mounts.
#pragma once

#include "common/platform/file_system.hpp"

namespace farvox {

MountPoint mount_of(const std::filesystem::path& path, const char* mount_table);

} // namespace farvox
