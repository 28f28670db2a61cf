#include "protocol/net/status.hpp"

#include "common/base/assert.hpp"
#include "common/base/file_handle.hpp"
#include "common/base/limits.hpp"
#include "protocol/net/control_messages.hpp"
#include "protocol/net/socket_address.hpp"

#include <poll.h>

#include <algorithm>

namespace farvox {
namespace {

// To ENet the first two bytes would mean a compressed datagram, which the game never sends. Eight random bytes follow,
// which the reply repeats.
constexpr std::array<uint8_t, 8> magic{0xFF, 0xFF, 'F', 'A', 'R', 'V', 'O', 'X'};
constexpr size_t header_bytes = 16;
constexpr size_t query_bytes = 512;
constexpr std::chrono::milliseconds resend_interval{400};

using Datagram = std::array<uint8_t, query_bytes>;

std::optional<ServerStatus> read_reply(const FileHandle& socket, const Datagram& query) {
    Datagram reply{};
    const ssize_t size = recv(socket.get(), reply.data(), reply.size(), MSG_DONTWAIT);
    if (size < std::ssize(std::span(query).first<header_bytes>()) ||
        !std::equal(query.begin(), query.begin() + header_bytes, reply.begin())) {
        return std::nullopt;
    }
    return control::decode_status(std::span(reply).first(static_cast<size_t>(size)).subspan(header_bytes));
}

} // namespace

Result<ServerStatus> query_status(const Address& server, Duration timeout) {
    const FileHandle socket(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
    if (!socket) {
        return Error{"cannot open a UDP socket: " + last_system_error()};
    }
    Datagram query{};
    fill_random(std::span(query).first(header_bytes));
    std::ranges::copy(magic, query.begin());

    const sockaddr to = to_socket_address(server);
    const auto start = clock_now();
    for (auto next_send = start, now = start; now < start + timeout; now = clock_now()) {
        if (now >= next_send) {
            if (sendto(socket.get(), query.data(), query.size(), 0, &to, sizeof(to)) < 0) {
                const std::string cause = last_system_error();
                return Error{"cannot reach " + to_string(server) + ": " + cause};
            }
            next_send = now + resend_interval;
        }
        const auto wait = std::chrono::ceil<std::chrono::milliseconds>(std::min(next_send, start + timeout) - now);
        pollfd readable{.fd = socket.get(), .events = POLLIN, .revents = 0};
        poll(&readable, 1, static_cast<int>(wait.count()));
        if (std::optional<ServerStatus> status = read_reply(socket, query)) {
            return *status;
        }
    }
    return Error{"no answer from " + to_string(server) +
                 "; check that a server runs there, and that its UDP port is let through"};
}

bool is_status_query(ByteView datagram) {
    return datagram.size() == query_bytes && std::ranges::equal(datagram.first(magic.size()), magic);
}

Bytes answer_status_query(ByteView query, const ServerStatus& status) {
    Bytes reply = control::encode(status);
    reply.insert(reply.begin(), query.begin(), query.begin() + header_bytes);

    // Being shorter, a reply is never taken for a query, so two servers cannot be set answering each other.
    FARVOX_ASSERT(reply.size() < query_bytes);
    return reply;
}

} // namespace farvox
