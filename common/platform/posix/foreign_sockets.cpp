#include "common/platform/foreign_sockets.hpp"

#include "common/platform/posix/socket_address.hpp"

#include <poll.h>

#include <cstdlib>
#include <filesystem>

namespace farvox {
namespace {

bool has_option(int socket, int option, int wanted) {
    int value = 0;
    socklen_t size = sizeof(value);
    return getsockopt(socket, SOL_SOCKET, option, &value, &size) == 0 && value == wanted;
}

void set_option(int socket, int option, int value) {
    setsockopt(socket, SOL_SOCKET, option, &value, sizeof(value));
}

// Also true once the peer has closed.
bool wait_for_bytes(int socket, size_t count, std::chrono::steady_clock::time_point deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd watched{.fd = socket, .events = POLLIN};
    set_option(socket, SO_RCVLOWAT, static_cast<int>(count));
    const bool arrived = left.count() > 0 && poll(&watched, 1, static_cast<int>(left.count())) > 0;
    set_option(socket, SO_RCVLOWAT, 1);
    return arrived;
}

} // namespace

void allow_rebinding(int socket) {
    set_option(socket, SO_REUSEADDR, 1);
}

std::optional<int> find_accepted_socket(uint16_t port) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc/self/fd", error), end; !error && entry != end;
         entry.increment(error)) {
        const int descriptor = std::atoi(entry->path().filename().c_str());
        SocketAddress local{};
        socklen_t size = sizeof(local);
        if (getsockname(descriptor, &local.any, &size) == 0 && is_internet_address(&local.any) &&
            from_socket_address(&local.any).port == port && has_option(descriptor, SO_TYPE, SOCK_STREAM) &&
            has_option(descriptor, SO_ACCEPTCONN, 0)) {
            return descriptor;
        }
    }
    return std::nullopt;
}

void await_mark_or_shut_down(int socket, std::string_view mark, size_t max_bytes, std::chrono::milliseconds timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    std::string room(max_bytes, '\0');
    for (size_t seen = 0; seen < max_bytes && wait_for_bytes(socket, seen + 1, deadline);) {
        const ssize_t count = recv(socket, room.data(), room.size(), MSG_PEEK | MSG_DONTWAIT);
        if (count <= static_cast<ssize_t>(seen)) {
            break;
        }
        seen = static_cast<size_t>(count);
        if (std::string_view(room).substr(0, seen).find(mark) != std::string_view::npos) {
            return;
        }
    }

    // Closing it then resets it, so that a peer which waits to send more is told.
    const linger reset{.l_onoff = 1, .l_linger = 0};
    setsockopt(socket, SOL_SOCKET, SO_LINGER, &reset, sizeof(reset));
    shutdown(socket, SHUT_RDWR);
}

} // namespace farvox
