#include "server/admin/control_socket.hpp"

#include "common/base/limits.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/sockets.hpp"

#include <array>
#include <filesystem>

namespace farvox::server {
namespace {

constexpr const char* socket_name = "control.sock";
constexpr std::string_view ok_line = "ok\n";
constexpr std::string_view error_line = "error\n";

// Far less than a socket's buffer.
constexpr size_t bytes_in_one_write = 32 * limits::kib;

std::string length_line(size_t bytes) {
    return fmt::format("ok {}\n", bytes);
}

std::string encode_answer(const Result<std::string>& outcome) {
    if (!outcome) {
        return std::string(error_line) + outcome.error().message;
    }
    return (outcome->size() > bytes_in_one_write ? length_line(outcome->size()) : std::string(ok_line)) + *outcome;
}

// What one read gives: nothing if it would block, and an empty text at the end.
std::optional<std::string> receive(const FileHandle& socket) {
    std::array<char, bytes_in_one_write> block{};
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
    unsent_.remove_if(std::mem_fn(&Unsent::send_more));

    // One newcomer a round, so that each is heard before a later one can crowd it out.
    if (FileHandle socket =
            accept_in_folder(listener_, std::filesystem::path(file_).parent_path().string(), socket_name)) {
        waiter_.watch(socket.get(), token_);
        peers_.push_back({.socket = std::move(socket)});
    }
    peers_.remove_if([&](Peer& peer) { return read_request(peer, run); });
    if (peers_.size() > limits::control_connections) {
        answer(std::move(peers_.front().socket), fail("too many connections are open without having sent a command"));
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
        answer(std::move(peer.socket), line_too_long());
        return true;
    }
    if (end == std::string::npos) {
        return false;
    }

    waiter_.unwatch(peer.socket.get());
    const auto socket = std::make_shared<FileHandle>(std::move(peer.socket));
    const std::string_view request = peer.line;
    run({request.substr(0, end), request.substr(end + 1)},
        [this, socket](const auto& outcome) { answer(std::move(*socket), outcome); });
    return true;
}

void ControlSocket::answer(FileHandle socket, const Result<std::string>& outcome) {
    Unsent unsent{std::move(socket), encode_answer(outcome)};
    if (!unsent.send_more()) {
        waiter_.watch_for_room(unsent.socket.get(), token_);
        unsent_.push_back(std::move(unsent));
    }
    if (unsent_.size() > limits::control_connections) {
        unsent_.pop_front();
    }
}

bool ControlSocket::Unsent::send_more() {
    const std::optional<size_t> count = send_some(socket, std::string_view(text).substr(sent));
    sent += count.value_or(0);
    const bool is_over = count ? sent == text.size() : !last_system_error_is(std::errc::operation_would_block);
    if (is_over) {
        shut_down(socket);
    }
    return is_over;
}

bool is_served(const std::string& folder) {
    return static_cast<bool>(connect_in_folder(folder, socket_name));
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
                   ? fail("no server is running in {}, or it is still starting; start one, or name its folder with "
                          "--data",
                          folder)
                   : fail("cannot reach the server in {}: {}; run ctl as its user", folder, last_system_error());
    }

    std::error_code deleted; // Then the server's own folder stands in.
    send_some(server, fmt::format("{}\n{}", line, std::filesystem::current_path(deleted).string()));
    std::string reply;
    for (std::optional<std::string> more; !more || !more->empty(); more = receive(server)) {
        reply += more.value_or("");
    }

    const std::string status = reply.substr(0, reply.find('\n') + 1);
    std::string text = reply.substr(status.size());
    if (status == ok_line || status == length_line(text.size())) {
        return text;
    }
    if (status == error_line) {
        return Error{text};
    }
    return fail("the server in {} stopped before it answered", folder);
}

} // namespace farvox::server
