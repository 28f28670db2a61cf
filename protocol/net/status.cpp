#include "protocol/net/status.hpp"

#include "common/platform/sockets.hpp"
#include "protocol/net/control_messages.hpp"
#include "protocol/net/ip_range.hpp"
#include "protocol/net/limits.hpp"

#include <algorithm>

namespace farvox {
namespace {

// To ENet the first two bytes would mean a compressed datagram, which the game never sends. Eight random bytes follow,
// which the reply repeats.
constexpr std::array<uint8_t, 8> magic{0xFF, 0xFF, 'F', 'A', 'R', 'V', 'O', 'X'};
constexpr size_t status_header_bytes = 16;
constexpr size_t query_bytes = 512;
constexpr std::chrono::milliseconds resend_interval{400};
constexpr std::chrono::milliseconds stop_check_interval{20};

constexpr Ip all_on_the_link{{0xFF, 0x02, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};

using Datagram = std::array<uint8_t, query_bytes>;

class Inquiry {
public:
    explicit Inquiry(std::span<const Address> servers) : unanswered_(servers.begin(), servers.end()) {}

    bool is_done() const { return unanswered_.empty(); }
    bool is_due(TimePoint now) const { return rounds_.empty() || now >= rounds_.back().sent_at + resend_interval; }

    // Each round has a header of its own, so a late reply is timed against the query that it answers.
    Result<> ask() {
        Round& round = rounds_.emplace_back(Round{.sent_at = clock_now()});
        fill_random(round.header);
        std::ranges::copy(magic, round.header.begin());
        Datagram query{};
        std::ranges::copy(round.header, query.begin());

        bool sent_any = false;
        for (const Address& server : unanswered_) {
            sent_any = send_datagram(socket_, server, query) || sent_any;
        }
        if (!sent_any) {
            const std::string cause = last_system_error();
            return fail("cannot reach {}: {}", to_string(unanswered_.back()), cause);
        }
        return {};
    }

    // Waits a moment for one.
    std::optional<StatusReply> take_reply() {
        wait_until_readable(socket_, stop_check_interval);
        Datagram bytes{};
        const auto [sender, size] = receive_datagram(socket_, bytes).value_or(ReceivedDatagram());
        const auto round = std::ranges::find_if(rounds_, [&](const Round& asked) {
            return std::ranges::equal(asked.header, std::span(bytes).first(status_header_bytes));
        });
        if (size < status_header_bytes || round == rounds_.end() || std::ranges::count(answered_, sender) > 0 ||
            answered_.size() == limits::status_replies) {
            return std::nullopt;
        }

        const ByteView body = std::span(bytes).first(size).subspan(status_header_bytes);
        const std::optional<ServerStatus> status = control::decode_status(body);
        if (!status) {
            return std::nullopt;
        }
        answered_.push_back(sender);
        std::erase(unanswered_, sender);
        return StatusReply{sender, *status, to_milliseconds(clock_now() - round->sent_at)};
    }

private:
    struct Round {
        TimePoint sent_at;
        std::array<uint8_t, status_header_bytes> header{};
    };

    FileHandle socket_ = open_udp_socket();
    std::vector<Round> rounds_;
    std::vector<Address> unanswered_;
    std::vector<Address> answered_;
};

} // namespace

Result<> query_statuses(std::span<const Address> servers, Duration timeout,
                        const std::function<void(const StatusReply&)>& on_reply, const std::stop_token& stop) {
    Inquiry inquiry(servers);
    for (const TimePoint end = clock_now() + timeout;
         !inquiry.is_done() && !stop.stop_requested() && clock_now() < end;) {
        if (inquiry.is_due(clock_now())) {
            FARVOX_TRY(inquiry.ask());
        }
        if (const std::optional<StatusReply> reply = inquiry.take_reply()) {
            on_reply(*reply);
        }
    }
    return {};
}

// A router may rewrite the address that the reply comes from, so any reply will do.
Result<StatusReply> query_status(std::span<const Address> addresses, Duration timeout) {
    std::optional<StatusReply> first;
    std::stop_source answered;
    const auto keep = [&](const StatusReply& reply) {
        first = reply;
        answered.request_stop();
    };
    FARVOX_TRY(query_statuses(addresses, timeout, keep, answered.get_token()));
    if (!first) {
        return fail("no answer from {}; check that a server runs there, and that its UDP port is let through",
                    to_string(addresses.front()));
    }
    return *first;
}

Result<ServerStatus> query_status(const Address& server, Duration timeout) {
    const StatusReply reply = FARVOX_TRY(query_status(std::span(&server, 1), timeout));
    return reply.status;
}

std::vector<Address> local_addresses_at(const Ip& ip, uint32_t device) {
    std::vector<Address> addresses;
    for (uint16_t port = default_port; port < default_port + local_network_ports; ++port) {
        addresses.push_back({ip, port, device});
    }
    return addresses;
}

std::vector<Address> local_network_addresses() {
    std::vector<LocalNetwork> networks = local_networks();
    std::ranges::stable_partition(networks, [](const LocalNetwork& network) { return network.own_ip.is_v4(); });
    std::vector<Address> addresses = local_addresses_at(loopback_ip);
    std::vector<uint32_t> covered;
    for (const auto& [own_ip, prefix_bits, device] : networks) {
        if (own_ip.is_v4()) {
            std::ranges::copy(local_addresses_at(IpRange(own_ip, prefix_bits).last()), std::back_inserter(addresses));
        } else if (std::ranges::count(covered, device) == 0) {
            std::ranges::copy(local_addresses_at(all_on_the_link, device), std::back_inserter(addresses));
        }
        covered.push_back(device);
    }
    return addresses;
}

bool is_status_query(ByteView datagram) {
    return datagram.size() == query_bytes && std::ranges::equal(datagram.first(magic.size()), magic);
}

Bytes answer_status_query(ByteView query, const ServerStatus& status) {
    Bytes reply = control::encode(status);
    reply.insert(reply.begin(), query.begin(), query.begin() + status_header_bytes);

    // Being shorter, a reply is never taken for a query, so two servers cannot be set answering each other.
    FARVOX_ASSERT(reply.size() < query_bytes);
    return reply;
}

} // namespace farvox
