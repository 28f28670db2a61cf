#include "protocol/net/link_guard.hpp"

#include "protocol/net/ip_range.hpp"
#include "protocol/net/limits.hpp"

#include <algorithm>
#include <utility>

namespace farvox {
namespace {

constexpr std::chrono::seconds memory_of_sources{60};

} // namespace

double rate_factor_for(size_t connections_per_address) {
    const double scale = static_cast<double>(connections_per_address) / limits::connections_per_address;
    return limits::clients_at_full_rate * std::max(scale, 1.0);
}

bool LinkGuard::Allowance::take(double amount, double per_second, double burst, TimePoint now) {
    const TimePoint due = std::max(full_at_, now) + from_seconds(amount / per_second);
    if (due - now > from_seconds(burst / per_second)) {
        return false;
    }
    full_at_ = due;
    return true;
}

bool LinkGuard::Traffic::take(size_t size, double factor, TimePoint now) {
    return messages.take(1 / factor, limits::messages_per_second, limits::message_burst, now) &&
           bytes.take(static_cast<double>(size) / factor, limits::bytes_per_second, limits::byte_burst, now);
}

LinkGuard::LinkGuard(size_t max_handshakes, size_t connections_per_address)
    : max_handshakes_(max_handshakes), connections_per_address_(connections_per_address) {}

LinkGuard::Verdict LinkGuard::admit(PeerId peer, const Ip& address, TimePoint now) {
    if (handshakes_ >= max_handshakes_) {
        return Verdict::server_busy;
    }
    forget_idle_sources(now);

    const Ip ip = subscriber_of(address).first();
    Source& source = sources_[ip];
    const double burst = 2 * static_cast<double>(connections_per_address_);
    if (is_limited_address(ip) &&
        (source.connections >= connections_per_address_ || source.handshakes >= limits::handshakes_per_address ||
         !source.connects.take(1, limits::connects_per_second, burst, now))) {
        return Verdict::address_busy;
    }
    ++source.connections;
    ++source.handshakes;
    ++handshakes_;
    clients_[peer] = {.ip = ip};
    return Verdict::admitted;
}

void LinkGuard::establish(PeerId peer) {
    if (Client& client = clients_.at(peer); !std::exchange(client.established, true)) {
        --sources_.at(client.ip).handshakes;
        --handshakes_;
    }
}

void LinkGuard::release(PeerId peer, TimePoint now) {
    establish(peer);
    Source& source = sources_.at(clients_.extract(peer).mapped().ip);
    --source.connections;
    source.last_left = now;
}

bool LinkGuard::allows_packet(PeerId peer, size_t bytes, TimePoint now) {
    Client& client = clients_.at(peer);
    return client.traffic.take(bytes, 1, now) &&
           (!is_limited_address(client.ip) ||
            sources_.at(client.ip).traffic.take(bytes, rate_factor_for(connections_per_address_), now));
}

void LinkGuard::forget_idle_sources(TimePoint now) {
    const bool crowded = sources_.size() >= limits::remembered_addresses;
    if (crowded || now >= next_sweep_) {
        next_sweep_ = now + memory_of_sources;
        std::erase_if(sources_, [&](const auto& entry) {
            return entry.second.connections == 0 && (crowded || now > entry.second.last_left + memory_of_sources);
        });
    }
}

} // namespace farvox
