// Answers GET requests on one thread of its own, within bounds on time, size, open files and CPU.
#pragma once

#include "common/base/clock.hpp"
#include "common/platform/waiter.hpp"
#include "protocol/net/address.hpp"
#include "server/web/http_messages.hpp"

#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace farvox::server {

// The way back to whoever made a request. Any thread may use it, at once or later.
class HttpReply {
public:
    struct Slot {
        std::shared_ptr<const Waiter> waiter;
        std::mutex mutex;
        std::optional<HttpAnswer> answer;
    };

    explicit HttpReply(std::weak_ptr<Slot> slot) : slot_(std::move(slot)) {}

    // False once the caller has gone, or has waited too long.
    bool is_wanted() const { return !slot_.expired(); }

    void send(HttpAnswer answer) const;

private:
    std::weak_ptr<Slot> slot_;
};

// A port that is taken and not yet served, so that a start can fail on it before any file is touched.
struct HttpPort {
    // Port 0 picks a free one.
    static Result<HttpPort> take(const Address& address);

    FileHandle listener;
    std::shared_ptr<Waiter> waiter;
};

struct HttpOptions {
    size_t max_connections = 0;
    Duration patience{}; // for the whole head of a request
    bool keeps_connections = false;
};

// No caller can hold up another: nothing blocks, and when all connections are taken, the address that has the most
// loses one.
class HttpServer {
public:
    // `caller` is their address, or for IPv6 their network.
    using Handler = std::function<void(const HttpRequest& request, const Ip& caller, const HttpReply& reply)>;

    HttpServer(HttpPort port, HttpOptions options, Handler handler);
    ~HttpServer();

    Address address() const { return address_; }

private:
    struct Connection {
        FileHandle socket;
        Ip caller;
        TimePoint deadline;
        std::string input;
        HttpRequest request;
        std::shared_ptr<HttpReply::Slot> awaited;
        std::optional<HttpOutput> output;
        size_t sent = 0;
        bool waits_for_room = false;
    };

    void run(const std::stop_token& stop);
    void accept_callers();
    void make_room();

    // Each gives false once the connection is to be closed.
    bool advance(uint64_t token, Connection& connection, TimePoint now);
    static bool receive(Connection& connection);
    bool send_output(uint64_t token, Connection& connection, TimePoint now);

    void start_request(Connection& connection, TimePoint now);
    static void take_answer(Connection& connection, TimePoint now);
    void watch(uint64_t token, Connection& connection, bool for_room);

    HttpPort port_;
    Address address_;
    HttpOptions options_;
    Handler handler_;
    std::map<uint64_t, Connection> connections_; // by their tokens, so the oldest first
    uint64_t last_token_ = 0;
    std::jthread thread_; // last, so that it stops first
};

} // namespace farvox::server
