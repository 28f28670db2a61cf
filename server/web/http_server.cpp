#include "server/web/http_server.hpp"

#include "common/base/limits.hpp"
#include "common/base/system_failure.hpp"
#include "common/platform/foreign_sockets.hpp"

#include <httplib.h>

#include <future>

namespace farvox::server {
namespace {

constexpr std::chrono::milliseconds longest_request = std::chrono::seconds(1);
constexpr size_t max_request_bytes = 8 * limits::kib;
constexpr int status_ok = 200;
constexpr int status_wrong_method = 405;
constexpr int status_unavailable = 503;

// Serves each connection on the thread that accepted it, so other callers wait in the kernel and hold none of our
// files. httplib bounds neither how long a request's head may take nor how much of it is kept, so it gets a connection
// only once the whole head has arrived, or nothing more can.
class OneCallerAtATime final : public httplib::TaskQueue {
public:
    using Accepted = decltype(std::declval<TaskQueue&>().enqueue({})); // void or bool, by httplib's release

    explicit OneCallerAtATime(uint16_t port) : port_(port) {}

    Accepted enqueue(std::function<void()> serve) override {
        if (const std::optional<int> connection = find_accepted_socket(port_)) {
            await_mark_or_shut_down(*connection, "\n\r\n", max_request_bytes, longest_request);
        }
        serve();
        return static_cast<Accepted>(true);
    }

    void shutdown() override {}

private:
    uint16_t port_;
};

// No body is ever read, and no list of ranges multiplies an answer.
httplib::Server::HandlerResponse screen_request(const httplib::Request& request, httplib::Response& response) {
    const_cast<httplib::Request&>(request).ranges.clear();
    if (request.method == "GET" || request.method == "HEAD") {
        return httplib::Server::HandlerResponse::Unhandled;
    }
    response.status = status_wrong_method;
    return httplib::Server::HandlerResponse::Handled;
}

} // namespace

Result<std::unique_ptr<HttpServer>> HttpServer::listen(const Address& address, const Routes& routes) {
    auto server = std::make_unique<httplib::Server>();
    server
        ->set_socket_options(allow_rebinding) // by default a second server could share the port
        .set_keep_alive_max_count(1)
        .set_write_timeout(longest_request)
        .set_pre_routing_handler(screen_request);
    for (const auto& route : routes) {
        server->Get(route.first, [answer_of = route.second](const httplib::Request&, httplib::Response& response) {
            const HttpAnswer answer = answer_of();
            response.set_content(answer.body, answer.content_type);
            response.status = answer.is_available ? status_ok : status_unavailable;
        });
    }

    const std::string ip = format_ip(address.ip);
    const int port = address.port == 0 ? server->bind_to_any_port(ip) : address.port;
    if (port < 0 || (address.port != 0 && !server->bind_to_port(ip, port))) {
        return system_failure("listen on TCP", to_string(address));
    }
    return std::unique_ptr<HttpServer>(new HttpServer(std::move(server), {address.ip, static_cast<uint16_t>(port)}));
}

// stop() does nothing until the server runs, which it does by the time that it asks for its queue.
HttpServer::HttpServer(std::unique_ptr<httplib::Server> server, const Address& address)
    : server_(std::move(server)), address_(address) {
    const auto running = std::make_shared<std::promise<void>>();
    const std::future<void> has_started = running->get_future();
    server_->new_task_queue = [running, port = address.port] {
        running->set_value();
        return new OneCallerAtATime(port);
    };
    thread_ = std::jthread([this] { server_->listen_after_bind(); });
    has_started.wait();
}

HttpServer::~HttpServer() {
    server_->stop();
}

} // namespace farvox::server
