#include "server/admin/control_socket.hpp"

#include "common/base/limits.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <array>

namespace farvox {
namespace {

constexpr const char* socket_name = "control.sock";
constexpr std::string_view ok_line = "ok\n";
constexpr std::string_view error_line = "error\n";

FileHandle open_folder(const std::string& folder) {
    return FileHandle(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
}

// A socket's path is limited to 107 bytes. Through the open folder it is short, however deep that lies.
sockaddr_un address_in(const FileHandle& folder) {
    sockaddr_un address{.sun_family = AF_UNIX};
    fmt::format_to(address.sun_path, "/proc/self/fd/{}/{}", folder.get(), socket_name);
    return address;
}

// An answer is far smaller than the socket's buffer, so one send takes all of it.
void answer(const FileHandle& socket, const Result<std::string>& outcome) {
    const std::string text =
        outcome ? std::string(ok_line) + *outcome : std::string(error_line) + outcome.error().message;
    send(socket.get(), text.data(), text.size(), MSG_NOSIGNAL);
    shutdown(socket.get(), SHUT_RDWR);
}

// What one read gives: nothing if it would block, and an empty text at the end.
std::optional<std::string> receive(const FileHandle& socket) {
    std::array<char, limits::command_line_bytes> block{};
    const ssize_t size = recv(socket.get(), block.data(), block.size(), 0);
    if (size < 0 && (errno == EAGAIN || errno == EINTR)) {
        return std::nullopt;
    }
    return std::string(block.data(), static_cast<size_t>(std::max<ssize_t>(size, 0)));
}

Error line_too_long() {
    return fail("a command is at most {} bytes long", limits::command_line_bytes);
}

} // namespace

Result<std::unique_ptr<ControlSocket>> ControlSocket::listen(const std::string& folder, Waiter& waiter,
                                                             uint64_t token) {
    FileHandle opened = open_folder(folder);
    FileHandle listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    const sockaddr_un address = address_in(opened);
    unlinkat(opened.get(), socket_name, 0);
    if (fchmod(listener.get(), S_IRUSR | S_IWUSR) != 0 ||
        bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0 ||
        ::listen(listener.get(), SOMAXCONN) != 0 || !waiter.watch(listener.get(), token)) {
        return fail("cannot create {}/{}: {}", folder, socket_name, last_system_error());
    }
    return std::make_unique<ControlSocket>(std::move(opened), std::move(listener), waiter, token);
}

ControlSocket::ControlSocket(FileHandle folder, FileHandle listener, Waiter& waiter, uint64_t token)
    : folder_(std::move(folder)), listener_(std::move(listener)), waiter_(waiter), token_(token) {}

ControlSocket::~ControlSocket() {
    unlinkat(folder_.get(), socket_name, 0);
}

void ControlSocket::service(const CommandRunner& run) {
    // One newcomer a round, so that each is heard before a later one can crowd it out.
    if (FileHandle socket{accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)}) {
        waiter_.watch(socket.get(), token_);
        peers_.push_back({.socket = std::move(socket)});
    }
    peers_.remove_if([&](Peer& peer) { return read_request(peer, run); });
    if (peers_.size() > limits::control_connections) {
        answer(peers_.front().socket, fail("too many connections are open without having sent a command"));
        peers_.pop_front();
    }
}

// True once nothing more is to be read from the peer.
bool ControlSocket::read_request(Peer& peer, const CommandRunner& run) {
    const std::optional<std::string> more = receive(peer.socket);
    if (!more || more->empty()) {
        return more.has_value();
    }
    peer.line += *more;
    const size_t end = peer.line.find('\n');
    if (std::min(end, peer.line.size()) > limits::command_line_bytes) {
        answer(peer.socket, line_too_long());
        return true;
    }
    if (end == std::string::npos) {
        return false;
    }

    waiter_.unwatch(peer.socket.get());
    const auto socket = std::make_shared<FileHandle>(std::move(peer.socket));
    run(std::string_view(peer.line).substr(0, end), [socket](const auto& outcome) { answer(*socket, outcome); });
    return true;
}

Result<std::string> call_server(const std::string& folder, std::string_view line) {
    if (line.size() > limits::command_line_bytes) {
        return line_too_long();
    }
    if (line.find('\n') != std::string_view::npos) {
        return fail(R"(a command is one line; for a line break on a sign, write \n)");
    }

    const FileHandle opened = open_folder(folder);
    const FileHandle server(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_un address = address_in(opened);
    if (!opened || connect(server.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0) {
        return errno == ENOENT || errno == ECONNREFUSED
                   ? fail("no server is running in {}; start one, or name its folder with --data", folder)
                   : fail("cannot reach the server in {}: {}; run ctl as its user", folder, last_system_error());
    }

    const std::string request = std::string(line) + "\n";
    send(server.get(), request.data(), request.size(), MSG_NOSIGNAL);
    std::string reply;
    for (std::optional<std::string> more; !more || !more->empty(); more = receive(server)) {
        reply += more.value_or("");
    }

    if (reply.starts_with(ok_line)) {
        return reply.substr(ok_line.size());
    }
    if (reply.starts_with(error_line)) {
        return Error{reply.substr(error_line.size())};
    }
    return fail("the server in {} stopped before it answered", folder);
}

} // namespace farvox
