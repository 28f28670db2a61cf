#include "server/web/metrics_server.hpp"

namespace farvox::server {

Result<std::unique_ptr<MetricsServer>> MetricsServer::listen(const Address& address, const std::string& folder) {
    std::unique_ptr<MetricsServer> metrics(new MetricsServer());
    MetricsServer& self = *metrics;
    const auto figures = [&self, folder] {
        return HttpAnswer{format_metrics(self.latest().value_or(Readings()), folder), "text/plain; version=0.0.4"};
    };
    Result<std::unique_ptr<HttpServer>> http =
        HttpServer::listen(address, {{"/metrics", figures}, {"/healthz", [&self] { return self.health(); }}});
    if (!http) {
        return fail(http.error().code, "{}; change the metrics setting", http.error().message);
    }
    metrics->http_ = *std::move(http);
    return metrics;
}

void MetricsServer::publish(Readings readings) {
    const std::scoped_lock lock(mutex_);
    readings_ = std::move(readings);
}

std::optional<Readings> MetricsServer::latest() {
    const std::scoped_lock lock(mutex_);
    return readings_;
}

HttpAnswer MetricsServer::health() {
    const std::optional<Readings> readings = latest();
    const Result<> health = readings ? check_health(*readings, clock_now()) : fail("the server is starting");
    return {.body = (health ? "ok" : health.error().message) + "\n", .is_available = static_cast<bool>(health)};
}

} // namespace farvox::server
