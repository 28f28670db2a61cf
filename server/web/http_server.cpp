#include "server/web/http_server.hpp"

#include "common/base/system_failure.hpp"
#include "common/platform/process.hpp"
#include "common/platform/sockets.hpp"
#include "common/platform/tcp.hpp"
#include "protocol/net/ip_range.hpp"
#include "server/web/cpu_budget.hpp"
#include "server/web/limits.hpp"

#include <algorithm>
#include <array>

namespace farvox::server {
namespace {

constexpr uint64_t listener_token = 0;
constexpr int accepts_per_round = 32;
constexpr Duration deadline_interval = std::chrono::milliseconds(250);
constexpr Duration idle_interval = std::chrono::hours(1);
constexpr std::string_view end_of_head = "\n\r\n";

bool would_have_blocked() {
    return last_system_error_is(std::errc::operation_would_block);
}

} // namespace

void HttpReply::send(HttpAnswer answer) const {
    if (const std::shared_ptr<Slot> slot = slot_.lock()) {
        const std::scoped_lock lock(slot->mutex);
        slot->answer = std::move(answer);
        slot->waiter->wake();
    }
}

Result<HttpPort> HttpPort::take(const Address& address) {
    FileHandle listener = listen_tcp(address);
    std::optional<Waiter> waiter = listener ? Waiter::create() : std::nullopt;
    if (!waiter || !waiter->watch(listener.get(), listener_token)) {
        return system_failure("listen on TCP", to_string(address));
    }
    return HttpPort{std::move(listener), std::make_shared<Waiter>(*std::move(waiter))};
}

HttpServer::HttpServer(HttpPort port, HttpOptions options, Handler handler)
    : port_(std::move(port)), address_(local_address_of(port_.listener)), options_(options),
      handler_(std::move(handler)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

HttpServer::~HttpServer() {
    thread_.request_stop();
    port_.waiter->wake();
}

void HttpServer::run(const std::stop_token& stop) {
    CpuBudget budget(limits::http_cpu_share, limits::http_cpu_burst);
    for (Duration counted = thread_cpu_time(); !stop.stop_requested();) {
        for (const uint64_t token : port_.waiter->wait(connections_.empty() ? idle_interval : deadline_interval)) {
            const auto found = connections_.find(token);
            if (token == listener_token) {
                accept_callers();
            } else if (found != connections_.end() && !found->second.waits_for_room && !receive(found->second)) {
                connections_.erase(found);
            }
        }

        const TimePoint now = clock_now();
        for (auto each = connections_.begin(); each != connections_.end();) {
            each = advance(each->first, each->second, now) ? std::next(each) : connections_.erase(each);
        }

        const Duration before = std::exchange(counted, thread_cpu_time());
        budget.spend(counted - before, now);
        sleep_until(budget.ready_at(), stop);
    }
}

void HttpServer::accept_callers() {
    for (int count = 0; count < accepts_per_round; ++count) {
        auto [socket, address] = accept_tcp(port_.listener);
        if (!socket || !port_.waiter->watch(socket.get(), ++last_token_)) {
            return;
        }
        const Ip caller = subscriber_of(address.ip).first();
        connections_[last_token_] = {std::move(socket), caller, clock_now() + options_.patience};
        if (connections_.size() > options_.max_connections) {
            make_room();
        }
    }
}

void HttpServer::make_room() {
    std::map<Ip, size_t> held;
    for (const auto& [token, connection] : connections_) {
        ++held[connection.caller];
    }
    const auto claim_of = [&](const auto& entry) {
        return std::pair(held[entry.second.caller], !entry.second.awaited && !entry.second.output);
    };
    connections_.erase(std::ranges::max_element(connections_, {}, claim_of));
}

bool HttpServer::receive(Connection& connection) {
    std::array<char, limits::http_head_bytes> room{};
    const std::optional<size_t> count = read_some(connection.socket.get(), room);
    if (!count) {
        return would_have_blocked();
    }
    connection.input.append(room.data(), *count);
    return *count > 0 && connection.input.size() <= limits::http_head_bytes;
}

bool HttpServer::advance(uint64_t token, Connection& connection, TimePoint now) {
    if (!connection.awaited && !connection.output) {
        start_request(connection, now);
    }
    if (connection.awaited) {
        take_answer(connection, now);
    }
    return (!connection.output || send_output(token, connection, now)) && now < connection.deadline;
}

void HttpServer::start_request(Connection& connection, TimePoint now) {
    const size_t end = connection.input.find(end_of_head);
    if (end == std::string::npos) {
        return;
    }
    const std::optional<HttpRequest> request =
        parse_http_request(std::string_view(connection.input).substr(0, end + end_of_head.size()));
    connection.input.erase(0, end + end_of_head.size());
    connection.request = request.value_or(HttpRequest());
    connection.request.is_last = connection.request.is_last || !options_.keeps_connections;
    connection.deadline = now + limits::http_longest_wait;
    connection.awaited = std::make_shared<HttpReply::Slot>();
    connection.awaited->waiter = port_.waiter;

    const HttpReply reply(connection.awaited);
    if (!request) {
        reply.send(HttpAnswer::text(HttpStatus::bad_request, "this is no request of HTTP\n"));
    } else if (request->method != "GET" && request->method != "HEAD") {
        reply.send(HttpAnswer::text(HttpStatus::wrong_method, "nothing here can be changed; use GET\n"));
    } else {
        handler_(*request, connection.caller, reply);
    }
}

void HttpServer::take_answer(Connection& connection, TimePoint now) {
    std::optional<HttpAnswer> answer;
    {
        const std::scoped_lock lock(connection.awaited->mutex);
        answer = std::exchange(connection.awaited->answer, std::nullopt);
    }
    if (!answer && now >= connection.deadline) {
        answer = HttpAnswer::text(HttpStatus::unavailable, "the server is busy; ask again\n");
    }
    if (answer) {
        connection.awaited.reset();
        connection.output = format_http_answer(connection.request, *answer);
        connection.sent = 0;
        connection.deadline = now + limits::http_longest_wait;
    }
}

bool HttpServer::send_output(uint64_t token, Connection& connection, TimePoint now) {
    const std::string_view head = connection.output->head;
    const std::string_view body = connection.output->body ? text_of(*connection.output->body) : std::string_view();
    for (size_t& sent = connection.sent; sent < head.size() + body.size();) {
        const std::optional<size_t> count =
            send_some(connection.socket, sent < head.size() ? head.substr(sent) : body.substr(sent - head.size()));
        if (!count) {
            const bool is_alive = would_have_blocked();
            watch(token, connection, true);
            return is_alive;
        }
        sent += *count;
    }
    watch(token, connection, false);
    connection.output.reset();
    connection.deadline = now + options_.patience;
    if (!connection.input.empty()) {
        port_.waiter->wake(); // for a request that came behind this one
    }
    return !connection.request.is_last;
}

void HttpServer::watch(uint64_t token, Connection& connection, bool for_room) {
    if (std::exchange(connection.waits_for_room, for_room) != for_room) {
        Waiter& waiter = *port_.waiter;
        waiter.unwatch(connection.socket.get());
        for_room ? waiter.watch_for_room(connection.socket.get(), token) : waiter.watch(connection.socket.get(), token);
    }
}

} // namespace farvox::server
