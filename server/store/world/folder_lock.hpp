// Keeps two programs from owning one world.
#pragma once

#include "common/base/result.hpp"
#include "common/platform/file_handle.hpp"

namespace farvox::server {

// Makes the folder if need be.
// The lock is on the folder itself, so it leaves no file behind, and ends with the process however that ends.
Result<FileHandle> lock_folder(const std::string& folder);

} // namespace farvox::server
