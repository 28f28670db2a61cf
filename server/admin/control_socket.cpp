#include "server/admin/control_socket.hpp"

#include "common/base/limits.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/sockets.hpp"

#include <array>

namespace farvox::server {
namespace {

constexpr const char* socket_name = "control.sock";
constexpr std::string_view ok_line = "ok\n";
constexpr std::string_view error_line = "error\n";

// An answer is far smaller than the socket's buffer, so one send takes all of it.
void answer(const FileHandle& socket, const Result<std::string>& outcome) {
    const std::string text =
        outcome ? std::string(ok_line) + *outcome : std::string(error_line) + outcome.error().message;
    send_some(socket, text);
    shut_down(socket);
}

// What one read gives: nothing if it would block, and an empty text at the end.
std::optional<std::string> receive(const FileHandle& socket) {
    std::array<char, limits::command_line_bytes> block{};
    const std::optional<size_t> size = read_some(socket.get(), block);
    if (!size && last_system_error_is(std::errc::operation_would_block)) {
        return std::nullopt;
    }
    return std::string(block.data(), size.value_or(0));
}

Error line_too_long() {
    return fail("a command is at most {} bytes long", limits::command_line_bytes);
}

} // namespace

Result<std::unique_ptr<ControlSocket>> ControlSocket::listen(const std::string& folder, Waiter& waiter,
                                                             uint64_t token) {
    std::string file = folder + "/" + socket_name;
    FileHandle listener = listen_in_folder(folder, socket_name);
    if (!listener || !waiter.watch(listener.get(), token)) {
        return fail("cannot create {}: {}", file, last_system_error());
    }
    return std::make_unique<ControlSocket>(std::move(file), std::move(listener), waiter, token);
}

ControlSocket::ControlSocket(std::string file, FileHandle listener, Waiter& waiter, uint64_t token)
    : file_(std::move(file)), listener_(std::move(listener)), waiter_(waiter), token_(token) {}

ControlSocket::~ControlSocket() {
    remove_file(file_);
}

void ControlSocket::service(const CommandRunner& run) {
    // One newcomer a round, so that each is heard before a later one can crowd it out.
    if (FileHandle socket = accept_connection(listener_)) {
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

    const FileHandle server = connect_in_folder(folder, socket_name);
    if (!server) {
        return last_system_error_is(std::errc::no_such_file_or_directory) ||
                       last_system_error_is(std::errc::connection_refused)
                   ? fail("no server is running in {}; start one, or name its folder with --data", folder)
                   : fail("cannot reach the server in {}: {}; run ctl as its user", folder, last_system_error());
    }

    send_some(server, std::string(line) + "\n");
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

} // namespace farvox::server
