// Keeps a world's folder from other programs, other users and other machines.
#pragma once

#include "common/base/result.hpp"
#include "common/platform/file_handle.hpp"
#include "common/platform/file_system.hpp"

namespace farvox::server {

// Makes the folder if need be, and closes it and the server's files in it to other users.
// The lock is on the folder itself, so it leaves no file behind, and ends with the process however that ends.
Result<FileHandle> lock_folder(const std::string& folder);

// Fails on a network file system. The folder's lock would hold on this machine alone, and SQLite, whose write-ahead
// log needs shared memory, would let a second machine ruin the world.
Result<> check_local_disk(const std::string& folder, const MountPoint& mount);

} // namespace farvox::server
