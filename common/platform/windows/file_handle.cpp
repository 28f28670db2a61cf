#include "common/platform/file_handle.hpp"

#include "common/platform/windows/system.hpp"

#include <algorithm>
#include <climits>

namespace farvox {
namespace {

bool is_socket(SystemHandle handle) {
    int type = 0;
    int size = sizeof(type);
    return getsockopt(socket_of(handle), SOL_SOCKET, SO_TYPE, reinterpret_cast<char*>(&type), &size) == 0;
}

} // namespace

// A handle often goes while the cause of a failure is on its way to the caller.
FileHandle::~FileHandle() {
    if (!*this) {
        return;
    }
    const DWORD cause = GetLastError();
    if (is_socket(handle_)) {
        unwatch_everywhere(handle_);
        closesocket(socket_of(handle_));
    } else {
        CloseHandle(native_of(handle_));
    }
    SetLastError(cause);
}

std::optional<size_t> read_some(SystemHandle handle, std::span<char> room) {
    const int size = static_cast<int>(std::min<size_t>(room.size(), INT_MAX));
    if (is_socket(handle)) {
        const int count = recv(socket_of(handle), room.data(), size, 0);
        return count < 0 ? std::nullopt : std::optional(static_cast<size_t>(count));
    }
    DWORD count = 0;
    const bool was_read = ReadFile(native_of(handle), room.data(), static_cast<DWORD>(size), &count, nullptr) != 0;
    return was_read || GetLastError() == ERROR_BROKEN_PIPE ? std::optional<size_t>(count) : std::nullopt;
}

} // namespace farvox
