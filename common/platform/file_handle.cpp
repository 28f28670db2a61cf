#include "common/platform/file_handle.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace farvox {

FileHandle::~FileHandle() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

std::optional<size_t> read_some(int descriptor, std::span<char> room) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, room.data(), room.size()));
    return count < 0 ? std::nullopt : std::optional(static_cast<size_t>(count));
}

void keep_from_children(int descriptor) {
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

} // namespace farvox
