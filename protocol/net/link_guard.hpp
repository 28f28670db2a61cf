// Counts what each client and each address asks of the server, and says when it is too much. In IPv6 a whole
// /64 counts as one address.
#pragma once

#include "common/base/clock.hpp"
#include "protocol/net/transport.hpp"

#include <unordered_map>

namespace farvox {

// The server's own machine is held to the limits of each client, but not to those of an address.
constexpr bool is_limited_address(const Ip& ip) {
    return ip != loopback_ip && ip != loopback_ipv6;
}

// How many clients at their full rate an address may amount to.
double rate_factor_for(size_t connections_per_address);

class LinkGuard {
public:
    LinkGuard(size_t max_handshakes, size_t connections_per_address);

    void set_connections_per_address(size_t most) { connections_per_address_ = most; }

    enum class Verdict : uint8_t { admitted, server_busy, address_busy };

    // An admitted peer counts as an unfinished handshake until establish(), and as a connection until release().
    Verdict admit(PeerId peer, const Ip& address, TimePoint now);
    void establish(PeerId peer);
    void release(PeerId peer, TimePoint now);

    bool allows_packet(PeerId peer, size_t bytes, TimePoint now);

private:
    // A token bucket from which any amount can be taken. It starts full.
    class Allowance {
    public:
        bool take(double amount, double per_second, double burst, TimePoint now);

    private:
        TimePoint full_at_{};
    };

    struct Traffic {
        Allowance messages;
        Allowance bytes;

        bool take(size_t size, double factor, TimePoint now);
    };

    struct Client {
        Ip ip; // the first of its subscriber
        bool established = false;
        Traffic traffic{};
    };

    struct Source {
        size_t connections = 0;
        size_t handshakes = 0;
        Allowance connects;
        Traffic traffic;
        TimePoint last_left{};
    };

    void forget_idle_sources(TimePoint now);

    size_t max_handshakes_;
    size_t connections_per_address_;
    size_t handshakes_ = 0;
    std::unordered_map<PeerId, Client> clients_;
    std::unordered_map<Ip, Source> sources_; // They outlast their clients, so that rejoining refills nothing.
    TimePoint next_sweep_{};
};

} // namespace farvox
