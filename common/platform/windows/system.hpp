// Windows' headers, and what the files of this folder share.
#pragma once

#include "common/platform/file_handle.hpp"

// clang-format off: Winsock's header has to come first
#include <windows.h>
#include <winsock2.h>
// clang-format on

#include <string>
#include <string_view>

namespace farvox {

inline HANDLE native_of(SystemHandle handle) {
    return reinterpret_cast<HANDLE>(handle);
}

inline HANDLE native_of(const FileHandle& file) {
    return native_of(file.get());
}

inline SOCKET socket_of(SystemHandle handle) {
    return static_cast<SOCKET>(handle);
}

inline SOCKET socket_of(const FileHandle& socket) {
    return socket_of(socket.get());
}

// Takes what a call gave. Some fail with null, and some with INVALID_HANDLE_VALUE.
inline FileHandle owning(HANDLE handle) {
    return handle == nullptr ? FileHandle() : FileHandle(SystemHandle{reinterpret_cast<intptr_t>(handle)});
}

bool stop_blocking(const FileHandle& socket);

// A TCP socket on 127.0.0.1, at a port that the system chooses.
FileHandle listen_on_loopback();
bool connect_on_loopback(const FileHandle& caller, uint16_t port);

// Windows can wait on many handles at once only if all are sockets, so other sources are passed through a pair of them.
struct SocketPair {
    FileHandle reader; // does not block
    FileHandle writer;
};

SocketPair connected_sockets();

// Takes a socket that is about to be closed out of every Waiter.
void unwatch_everywhere(SystemHandle socket);

// Ends the process, or if it catches stop signals asks it to stop, once the ChildProcess that started it asks or dies.
void follow_parent();
void raise_stop_signal();

// What is malformed becomes U+FFFD.
std::wstring to_utf16(std::string_view text, UINT code_page = CP_UTF8);
std::string to_utf8(std::wstring_view text);

// The security identifier of the user who runs this program, as text.
std::wstring own_user();

} // namespace farvox
