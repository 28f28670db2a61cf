// Owns one of the operating system's files or sockets, and reads from it.
#pragma once

#include "common/platform/system_error.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace farvox {

// The system's name for an open file or socket. Only this module knows what it means.
enum class SystemHandle : intptr_t { none = -1 };

class FileHandle {
public:
    FileHandle() = default;
    explicit FileHandle(SystemHandle handle) : handle_(handle) {}
    FileHandle(FileHandle&& other) noexcept : handle_(std::exchange(other.handle_, SystemHandle::none)) {}
    ~FileHandle();

    FileHandle& operator=(FileHandle&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }

    explicit operator bool() const { return handle_ != SystemHandle::none; }
    SystemHandle get() const { return handle_; }

private:
    SystemHandle handle_ = SystemHandle::none;
};

// Gives how many bytes were read, which is 0 at the end. A handle that does not block and has nothing to read fails
// with operation_would_block.
std::optional<size_t> read_some(SystemHandle handle, std::span<char> room);

} // namespace farvox
