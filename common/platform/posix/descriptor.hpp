// Converts between handles and file descriptors.
#pragma once

#include "common/platform/file_handle.hpp"

namespace farvox {

inline int descriptor_of(SystemHandle handle) {
    return static_cast<int>(handle);
}

inline int descriptor_of(const FileHandle& file) {
    return descriptor_of(file.get());
}

// Takes what a system call gave, which is -1 if it failed.
inline FileHandle owning(int descriptor) {
    return FileHandle(SystemHandle{descriptor});
}

} // namespace farvox
