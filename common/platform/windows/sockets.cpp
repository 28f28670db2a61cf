// A socket in a folder is TCP on loopback, whose port stands in a private file. The listener asks the system who holds
// the other end of each connection, and admits only its own user.
#include "common/platform/sockets.hpp"

#include "common/platform/disk.hpp"
#include "common/platform/windows/system.hpp"

#include <iphlpapi.h>

#include <algorithm>
#include <array>
#include <climits>
#include <sstream>
#include <vector>

namespace farvox {
namespace {

// Of the socket on loopback with these two ports. A listener's remote port is 0.
std::optional<DWORD> process_at(uint16_t local_port, uint16_t remote_port) {
    std::vector<DWORD> room;
    DWORD status = ERROR_INSUFFICIENT_BUFFER;
    for (DWORD size = 0; status == ERROR_INSUFFICIENT_BUFFER;) {
        room.resize(size / sizeof(DWORD) + 1);
        status = GetExtendedTcpTable(room.data(), &size, FALSE, AF_INET, TCP_TABLE_OWNER_PID_ALL, 0);
    }
    const auto& table = *reinterpret_cast<const MIB_TCPTABLE_OWNER_PID*>(room.data());
    const auto is_port = [](DWORD field, uint16_t port) { return ntohs(static_cast<uint16_t>(field)) == port; };
    for (const MIB_TCPROW_OWNER_PID& row : std::span(&table.table[0], status == NO_ERROR ? table.dwNumEntries : 0)) {
        const bool listens = row.dwState == MIB_TCP_STATE_LISTEN;
        if (row.dwLocalAddr == htonl(INADDR_LOOPBACK) && is_port(row.dwLocalPort, local_port) &&
            (remote_port == 0 ? listens : !listens && is_port(row.dwRemotePort, remote_port))) {
            return row.dwOwningPid;
        }
    }
    return std::nullopt;
}

// All of 127.0.0.0/8 reaches the listener, and another user could bind the same port at a neighbouring address.
bool is_from_loopback(const FileHandle& socket) {
    sockaddr_in peer{};
    int size = sizeof(peer);
    getpeername(socket_of(socket), reinterpret_cast<sockaddr*>(&peer), &size);
    return peer.sin_addr.s_addr == htonl(INADDR_LOOPBACK);
}

bool is_of_this_user(DWORD process_id) {
    const FileHandle process = owning(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process_id));
    const std::wstring user = process ? user_of(native_of(process)) : L"";
    return !user.empty() && user == user_of(GetCurrentProcess());
}

} // namespace

FileHandle listen_in_folder(const std::string& folder, const std::string& name) {
    const std::filesystem::path path = std::filesystem::path(folder) / name;
    remove_file(path);
    FileHandle listener = listen_on_loopback();
    const FileHandle file = listener && stop_blocking(listener) ? create_new_file(path, Readers::owner) : FileHandle();
    const std::string text = std::to_string(own_port_of(listener)) + " " + std::to_string(GetCurrentProcessId());
    return file && write_all(file, text) ? std::move(listener) : FileHandle();
}

FileHandle connect_in_folder(const std::string& folder, const std::string& name) {
    const FileHandle file = open_to_read(std::filesystem::path(folder) / name);
    std::array<char, 32> text{};
    if (!file || !read_some(file.get(), std::span(text).first(text.size() - 1))) {
        return {};
    }
    uint16_t port = 0;
    DWORD process = 0;
    std::istringstream(text.data()) >> port >> process;

    // A file that a killed server left may name a port that is now another program's.
    if (process_at(port, 0) != process) {
        SetLastError(WSAECONNREFUSED);
        return {};
    }
    return connect_on_loopback(port);
}

FileHandle accept_connection(const FileHandle& listener) {
    FileHandle caller(static_cast<SystemHandle>(accept(socket_of(listener), nullptr, nullptr)));
    const std::optional<DWORD> process =
        caller && is_from_loopback(caller) ? process_at(peer_port_of(caller), own_port_of(caller)) : std::nullopt;
    return process && is_of_this_user(*process) ? std::move(caller) : FileHandle();
}

std::optional<size_t> send_some(const FileHandle& socket, std::string_view bytes) {
    const int count =
        send(socket_of(socket), bytes.data(), static_cast<int>(std::min<size_t>(bytes.size(), INT_MAX)), 0);
    return count < 0 ? std::nullopt : std::optional(static_cast<size_t>(count));
}

bool wait_until_readable(const FileHandle& socket, std::chrono::milliseconds timeout) {
    WSAPOLLFD watched{socket_of(socket), POLLRDNORM};
    return timeout.count() > 0 && WSAPoll(&watched, 1, static_cast<int>(timeout.count())) > 0;
}

// Shutting down the reading side too would reset the connection, and the peer could lose the answer.
void shut_down(const FileHandle& socket) {
    shutdown(socket_of(socket), SD_SEND);
}

} // namespace farvox
