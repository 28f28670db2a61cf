#include "tests/support/relay.hpp"

#include "common/base/bytes.hpp"
#include "common/base/clock.hpp"
#include "common/platform/sockets.hpp"
#include "common/platform/waiter.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <random>
#include <thread>

namespace farvox {
namespace {

using std::chrono::milliseconds;

constexpr size_t max_clients = 2048;
constexpr size_t max_held_datagrams = 65536;
constexpr size_t max_datagram_bytes = 65536;
constexpr size_t ip_and_udp_header_bytes = 28;
constexpr int socket_buffer_bytes = 4 << 20;
constexpr uint64_t entrance_token = max_clients; // Clients' tokens are their indexes.

FileHandle open_loopback_socket() {
    FileHandle socket = open_udp_socket({loopback_ip, 0});
    widen_buffers(socket, socket_buffer_bytes);
    return socket;
}

} // namespace

class Relay::Engine {
public:
    Engine(const Address& server, const LinkConditions& conditions, FileHandle entrance, Waiter waiter)
        : server_(server), entrance_(std::move(entrance)), waiter_(std::move(waiter)), conditions_(conditions),
          random_(conditions.seed), thread_([this](const std::stop_token& stop) { run(stop); }) {}

    Address address() const { return local_address_of(entrance_); }

    RelayTotals totals() const {
        const std::scoped_lock lock(mutex_);
        return totals_;
    }

    void set_conditions(const LinkConditions& conditions) {
        const std::scoped_lock lock(mutex_);
        conditions_ = conditions;
    }

private:
    // One direction of one client's link.
    struct Route {
        const FileHandle* socket = nullptr;
        Address destination;
        TimePoint busy_until{};
    };

    // Each client has a socket of its own toward the server, which tells clients apart by their ports.
    struct Client {
        FileHandle socket;
        Route up;
        Route down;
    };

    struct Held {
        const Route* route = nullptr;
        Bytes bytes;
    };

    void run(const std::stop_token& stop) {
        const std::stop_callback wake_on_stop(stop, [this] { waiter_.wake(); });
        waiter_.watch(entrance_.get(), entrance_token);
        while (!stop.stop_requested()) {
            const auto idle = held_.empty() ? std::chrono::hours(1) : held_.begin()->first - clock_now();
            for (const uint64_t token : waiter_.wait(idle)) {
                receive(token);
            }
            release_due();
        }
    }

    void receive(uint64_t token) {
        const FileHandle& socket = token == entrance_token ? entrance_ : clients_[token].socket;
        while (const std::optional<ReceivedDatagram> received = receive_datagram(socket, buffer_)) {
            const auto bytes = std::span(buffer_).first(received->size);
            if (token != entrance_token) {
                hold(clients_[token].down, bytes);
            } else if (Client* client = client_at(received->sender)) {
                hold(client->up, bytes);
            }
        }
    }

    Client* client_at(const Address& address) {
        const auto known = std::ranges::find(clients_, address, [](const Client& c) { return c.down.destination; });
        if (known != clients_.end()) {
            return &*known;
        }
        FileHandle socket = open_loopback_socket();
        if (clients_.size() == max_clients || !waiter_.watch(socket.get(), clients_.size())) {
            return nullptr;
        }
        Client& client = clients_.emplace_back(Client{std::move(socket)});
        client.up = {&client.socket, server_};
        client.down = {&entrance_, address};
        return &client;
    }

    void hold(Route& route, ByteView bytes) {
        const std::scoped_lock lock(mutex_);
        (route.destination == server_ ? totals_.bytes_to_server : totals_.bytes_to_clients) += bytes.size();
        totals_.largest_datagram = std::max(totals_.largest_datagram, bytes.size());

        const auto now = clock_now();
        const bool overflows = route.busy_until > now + milliseconds(conditions_.buffer_ms);
        if (overflows || held_.size() == max_held_datagrams || std::bernoulli_distribution(conditions_.loss)(random_)) {
            ++totals_.datagrams_dropped;
            return;
        }

        route.busy_until = std::max(route.busy_until, now);
        if (conditions_.bytes_per_second != 0) {
            const auto size = static_cast<int64_t>(bytes.size() + ip_and_udp_header_bytes);
            route.busy_until += std::chrono::nanoseconds(std::chrono::seconds(size)) / conditions_.bytes_per_second;
        }
        const milliseconds jitter(std::uniform_int_distribution(0U, conditions_.jitter_ms)(random_));
        const auto due = route.busy_until + milliseconds(conditions_.round_trip_ms) / 2 + jitter;
        held_.emplace(due, Held{&route, {bytes.begin(), bytes.end()}});
    }

    void release_due() {
        while (!held_.empty() && held_.begin()->first <= clock_now()) {
            const Held& held = held_.begin()->second;
            send_datagram(*held.route->socket, held.route->destination, held.bytes);
            held_.erase(held_.begin());
        }
    }

    Address server_;
    FileHandle entrance_;
    Waiter waiter_;
    std::deque<Client> clients_;
    std::multimap<TimePoint, Held> held_;
    Bytes buffer_ = Bytes(max_datagram_bytes);

    mutable std::mutex mutex_; // Guards the conditions and the totals.
    LinkConditions conditions_;
    RelayTotals totals_;

    std::mt19937 random_;
    std::jthread thread_;
};

Result<std::unique_ptr<Relay>> Relay::start(const Address& server, const LinkConditions& conditions) {
    FileHandle entrance = open_loopback_socket();
    std::optional<Waiter> waiter = Waiter::create();
    if (!entrance || !waiter) {
        return Error{"cannot open the relay's socket: " + last_system_error()};
    }
    return std::unique_ptr<Relay>(
        new Relay(std::make_unique<Engine>(server, conditions, std::move(entrance), std::move(*waiter))));
}

Relay::Relay(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

Relay::~Relay() = default;

Address Relay::address() const {
    return engine_->address();
}

RelayTotals Relay::totals() const {
    return engine_->totals();
}

void Relay::set_conditions(const LinkConditions& conditions) {
    engine_->set_conditions(conditions);
}

} // namespace farvox
