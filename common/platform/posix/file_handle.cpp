#include "common/platform/file_handle.hpp"

#include "common/platform/posix/descriptor.hpp"

#include <unistd.h>

namespace farvox {

FileHandle::~FileHandle() {
    if (*this) {
        close(descriptor_of(handle_));
    }
}

std::optional<size_t> read_some(SystemHandle handle, std::span<char> room) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor_of(handle), room.data(), room.size()));
    return count < 0 ? std::nullopt : std::optional(static_cast<size_t>(count));
}

} // namespace farvox
