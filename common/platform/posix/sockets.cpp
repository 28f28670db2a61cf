#include "common/platform/sockets.hpp"

#include "common/platform/posix/descriptor.hpp"
#include "common/platform/socket_address.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

namespace farvox {
namespace {

bool set_option(const FileHandle& socket, int level, int option, int value) {
    return setsockopt(descriptor_of(socket), level, option, &value, sizeof(value)) == 0;
}

// A socket's path is limited to 107 bytes. Through the open folder it is short, however deep that lies.
class SocketFile {
public:
    SocketFile(const std::string& folder, const std::string& name)
        : folder_(owning(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC))) {
        const std::string path = "/proc/self/fd/" + std::to_string(descriptor_of(folder_)) + "/" + name;
        path.copy(address_.sun_path, sizeof(address_.sun_path) - 1);
    }

    bool has_folder() const { return static_cast<bool>(folder_); }
    void remove() const { unlink(address_.sun_path); }
    const sockaddr* address() const { return reinterpret_cast<const sockaddr*>(&address_); }

private:
    FileHandle folder_;
    sockaddr_un address_{.sun_family = AF_UNIX};
};

} // namespace

FileHandle open_udp_socket(const Address& local) {
    const SocketAddress address = to_socket_address(local);
    FileHandle opened = owning(socket(address.any.sa_family, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (!opened && local.ip == any_ip) {
        return open_udp_socket({any_ipv4, local.port});
    }
    const bool is_ready = opened && set_option(opened, SOL_SOCKET, SO_BROADCAST, 1) &&
                          (local.ip.is_v4() || set_option(opened, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
                          bind(descriptor_of(opened), &address.any, address.size()) == 0;
    return is_ready ? std::move(opened) : FileHandle();
}

Address local_address_of(const FileHandle& socket) {
    SocketAddress local{};
    socklen_t size = sizeof(local);
    getsockname(descriptor_of(socket), &local.any, &size);
    return from_socket_address(&local.any);
}

void widen_buffers(const FileHandle& socket, int bytes) {
    set_option(socket, SOL_SOCKET, SO_RCVBUF, bytes);
    set_option(socket, SOL_SOCKET, SO_SNDBUF, bytes);
}

bool send_datagram(const FileHandle& socket, const Address& to, std::span<const uint8_t> bytes) {
    const SocketAddress address = to_socket_address(to);
    return sendto(descriptor_of(socket), bytes.data(), bytes.size(), 0, &address.any, address.size()) >= 0;
}

std::optional<ReceivedDatagram> receive_datagram(const FileHandle& socket, std::span<uint8_t> room) {
    SocketAddress from{};
    socklen_t from_size = sizeof(from);
    const ssize_t size = recvfrom(descriptor_of(socket), room.data(), room.size(), 0, &from.any, &from_size);
    if (size < 0) {
        return std::nullopt;
    }
    return ReceivedDatagram{from_socket_address(&from.any), static_cast<size_t>(size)};
}

FileHandle listen_in_folder(const std::string& folder, const std::string& name) {
    const SocketFile file(folder, name);
    if (!file.has_folder()) {
        return {};
    }
    file.remove();
    FileHandle listener = owning(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    const bool listens = listener && fchmod(descriptor_of(listener), S_IRUSR | S_IWUSR) == 0 &&
                         bind(descriptor_of(listener), file.address(), sizeof(sockaddr_un)) == 0 &&
                         listen(descriptor_of(listener), SOMAXCONN) == 0;
    return listens ? std::move(listener) : FileHandle();
}

FileHandle connect_in_folder(const std::string& folder, const std::string& name) {
    const SocketFile file(folder, name);
    if (!file.has_folder()) {
        return {};
    }
    FileHandle caller = owning(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    return caller && connect(descriptor_of(caller), file.address(), sizeof(sockaddr_un)) == 0 ? std::move(caller)
                                                                                              : FileHandle();
}

FileHandle accept_in_folder(const FileHandle& listener, const std::string& /*folder*/, const std::string& /*name*/) {
    return owning(accept4(descriptor_of(listener), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
}

std::optional<size_t> send_some(const FileHandle& socket, std::string_view bytes) {
    const ssize_t count = TEMP_FAILURE_RETRY(send(descriptor_of(socket), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    return count < 0 ? std::nullopt : std::optional(static_cast<size_t>(count));
}

bool wait_until_readable(const FileHandle& socket, std::chrono::milliseconds timeout) {
    pollfd watched{.fd = descriptor_of(socket), .events = POLLIN};
    return timeout.count() > 0 && poll(&watched, 1, static_cast<int>(timeout.count())) > 0;
}

void shut_down(const FileHandle& socket) {
    shutdown(descriptor_of(socket), SHUT_RDWR);
}

} // namespace farvox
