#include "server/web/metrics_server.hpp"

#include "server/web/limits.hpp"

namespace farvox::server {

Result<std::unique_ptr<MetricsServer>> MetricsServer::listen(const Address& address, const std::string& folder) {
    Result<HttpPort> port = HttpPort::take(address);
    if (!port) {
        return fail(port.error().code, "{}; change the metrics setting", port.error().message);
    }
    return std::unique_ptr<MetricsServer>(new MetricsServer(*std::move(port), folder));
}

MetricsServer::MetricsServer(HttpPort port, std::string folder)
    : folder_(std::move(folder)),
      http_(std::move(port), {.max_connections = limits::metrics_connections, .patience = std::chrono::seconds(1)},
            [this](const HttpRequest& request, const Ip& /*caller*/, const HttpReply& reply) {
                reply.send(answer(request.path));
            }) {}

void MetricsServer::publish(Readings readings) {
    const std::scoped_lock lock(mutex_);
    readings_ = std::move(readings);
}

std::optional<Readings> MetricsServer::latest() {
    const std::scoped_lock lock(mutex_);
    return readings_;
}

HttpAnswer MetricsServer::answer(std::string_view path) {
    const std::optional<Readings> readings = latest();
    if (path == "/metrics") {
        return HttpAnswer::text(HttpStatus::ok, format_metrics(readings.value_or(Readings()), folder_),
                                "text/plain; version=0.0.4");
    }
    if (path != "/healthz") {
        return HttpAnswer::text(HttpStatus::not_found, "here are only /metrics and /healthz\n");
    }
    const Result<> health = readings ? check_health(*readings, clock_now()) : fail("the server is starting");
    return health ? HttpAnswer::text(HttpStatus::ok, "ok\n")
                  : HttpAnswer::text(HttpStatus::unavailable, health.error().message + "\n");
}

} // namespace farvox::server
