// A socket in a folder is TCP on loopback, whose port stands in a private file. Anyone on the machine could connect to
// that, so a caller first shows that it may write to the folder: it leaves a ticket there, named after its own port.
#include "common/platform/sockets.hpp"

#include "common/platform/disk.hpp"
#include "common/platform/windows/socket_options.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <sstream>

namespace farvox {
namespace {

std::filesystem::path ticket_for(const std::string& folder, const std::string& name, uint16_t callers_port) {
    return std::filesystem::path(folder) / (name + "." + std::to_string(callers_port));
}

bool is_running(DWORD process_id) {
    const FileHandle process = owning(OpenProcess(SYNCHRONIZE, FALSE, process_id));
    return process ? WaitForSingleObject(native_of(process), 0) == WAIT_TIMEOUT : GetLastError() == ERROR_ACCESS_DENIED;
}

} // namespace

FileHandle listen_in_folder(const std::string& folder, const std::string& name) {
    const std::filesystem::path path = std::filesystem::path(folder) / name;
    remove_file(path);
    FileHandle listener = listen_on_loopback();
    const FileHandle file = listener && stop_blocking(listener) ? create_new_file(path, Readers::owner) : FileHandle();
    const bool is_told = file && write_all(file, std::to_string(local_address_of(listener).port) + " " +
                                                     std::to_string(GetCurrentProcessId()));
    return is_told ? std::move(listener) : FileHandle();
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
    if (!is_running(process)) { // its port may be another program's by now
        SetLastError(WSAECONNREFUSED);
        return {};
    }

    FileHandle caller = bind_new_socket(SOCK_STREAM, {loopback_ip});
    const std::filesystem::path ticket = ticket_for(folder, name, local_address_of(caller).port);
    if (!caller || !open_to_append(ticket, Readers::owner)) {
        return {};
    }
    if (!connect_on_loopback(caller, port)) {
        const DWORD cause = GetLastError();
        remove_file(ticket);
        SetLastError(cause);
        return {};
    }
    return caller;
}

FileHandle accept_in_folder(const FileHandle& listener, const std::string& folder, const std::string& name) {
    SocketAddress from{};
    int size = sizeof(from);
    FileHandle caller(static_cast<SystemHandle>(accept(socket_of(listener), &from.any, &size)));
    const Address address = from_socket_address(&from.any);
    const bool has_ticket =
        caller && address.ip == loopback_ip && DeleteFileW(ticket_for(folder, name, address.port).c_str()) != 0;
    return has_ticket ? std::move(caller) : FileHandle();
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
