// Owns one of the operating system's file or socket descriptors, and reads from it.
#pragma once

#include "common/platform/system_error.hpp"

#include <optional>
#include <span>
#include <utility>

namespace farvox {

class FileHandle {
public:
    FileHandle() = default;
    explicit FileHandle(int descriptor) : descriptor_(descriptor) {}
    FileHandle(FileHandle&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    ~FileHandle();

    FileHandle& operator=(FileHandle&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }

    explicit operator bool() const { return descriptor_ >= 0; }
    int get() const { return descriptor_; }

private:
    int descriptor_ = -1;
};

// Gives how many bytes were read, which is 0 at the end. A handle that does not block and has nothing to read fails
// with operation_would_block.
std::optional<size_t> read_some(int descriptor, std::span<char> room);

// Keeps a descriptor that a library opened from the programs that this one starts.
void keep_from_children(int descriptor);

} // namespace farvox
