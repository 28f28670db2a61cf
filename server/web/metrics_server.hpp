// Serves /metrics and /healthz over HTTP, on threads of its own, so that it answers also when the tick is stuck.
#pragma once

#include "protocol/net/address.hpp"
#include "server/web/readings.hpp"

#include <memory>

namespace farvox::server {

class MetricsServer {
public:
    // Takes the port, so that a start can fail on it before any file is touched. Port 0 picks a free one.
    static Result<std::unique_ptr<MetricsServer>> listen(const Address& address, const std::string& folder);

    ~MetricsServer();

    Address address() const;

    // Call about once a second. Until the first call, /healthz says that the server is starting.
    void publish(Readings readings);

private:
    class Engine;

    explicit MetricsServer(std::unique_ptr<Engine> engine);

    std::unique_ptr<Engine> engine_;
};

} // namespace farvox::server
