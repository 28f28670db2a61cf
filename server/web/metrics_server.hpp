// Serves /metrics and /healthz over HTTP, on a thread of its own, so that it answers also when the tick is stuck.
#pragma once

#include "server/web/http_server.hpp"
#include "server/web/readings.hpp"

#include <mutex>

namespace farvox::server {

class MetricsServer {
public:
    // Takes the port, so that a start can fail on it before any file is touched. Port 0 picks a free one.
    static Result<std::unique_ptr<MetricsServer>> listen(const Address& address, const std::string& folder);

    Address address() const { return http_.address(); }

    // Call about once a second. Until the first call, /healthz says that the server is starting.
    void publish(Readings readings);

private:
    MetricsServer(HttpPort port, std::string folder);

    std::optional<Readings> latest();
    HttpAnswer answer(std::string_view path);

    std::string folder_;
    std::mutex mutex_;
    std::optional<Readings> readings_;
    HttpServer http_; // last, so that it stops first
};

} // namespace farvox::server
