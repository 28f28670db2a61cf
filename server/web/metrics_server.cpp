#include "server/web/metrics_server.hpp"

#include "common/base/limits.hpp"
#include "common/platform/sockets.hpp"

#include <httplib.h>

#include <thread>

namespace farvox::server {
namespace {

constexpr int workers = 2;
constexpr int backlog = 16;
constexpr std::chrono::milliseconds pause_after_error{50};
constexpr Duration longest_request = std::chrono::seconds(1);
constexpr size_t max_request_bytes = 8 * limits::kib;
constexpr int status_ok = 200;
constexpr int status_unavailable = 503;

// httplib bounds neither how long a request may take in all nor how much of it is kept, so this ends both.
class BoundedStream final : public httplib::Stream {
public:
    explicit BoundedStream(const FileHandle& socket) : socket_(socket) {}

    bool is_readable() const override { return wait_until_readable(socket_, time_left()); }
    bool is_writable() const override { return wait_until_writable(socket_, time_left()); }

    ssize_t read(char* bytes, size_t size) override {
        const std::span room(bytes, std::min(size, unread_allowance_));
        const std::optional<size_t> count = !room.empty() && is_readable() ? read_some(socket(), room) : std::nullopt;
        unread_allowance_ -= count.value_or(0);
        return count ? static_cast<ssize_t>(*count) : -1;
    }

    ssize_t write(const char* bytes, size_t size) override {
        const std::optional<size_t> count = is_writable() ? send_some(socket_, {bytes, size}) : std::nullopt;
        return count ? static_cast<ssize_t>(*count) : -1;
    }

    void get_remote_ip_and_port(std::string&, int&) const override {}
    void get_local_ip_and_port(std::string&, int&) const override {}
    socket_t socket() const override { return socket_.get(); }

private:
    std::chrono::milliseconds time_left() const {
        return std::chrono::ceil<std::chrono::milliseconds>(deadline_ - clock_now());
    }

    const FileHandle& socket_;
    TimePoint deadline_ = clock_now() + longest_request;
    size_t unread_allowance_ = max_request_bytes;
};

// Parses and routes one request on a connection that someone else accepted.
class Router final : public httplib::Server {
public:
    void serve(const FileHandle& connection) {
        BoundedStream stream(connection);
        process(*this, stream);
    }

private:
    // Later releases of httplib also take both ends' addresses.
    template <typename Self>
    static void process(Self& self, httplib::Stream& stream) {
        const auto ignore_ranges = [](httplib::Request& request) { request.ranges.clear(); };
        bool closed = false;
        if constexpr (requires { self.process_request(stream, true, closed, ignore_ranges); }) {
            self.process_request(stream, true, closed, ignore_ranges);
        } else {
            self.process_request(stream, "", 0, "", 0, true, closed, ignore_ranges);
        }
    }
};

} // namespace

// Each worker accepts for itself, so callers that are not being served wait in the kernel and hold none of our files.
class MetricsServer::Engine {
public:
    Engine(FileHandle listener, std::string folder) : listener_(std::move(listener)), folder_(std::move(folder)) {
        router_.set_payload_max_length(0);
        router_.Get("/metrics", [this](const httplib::Request&, httplib::Response& response) {
            response.set_content(format_metrics(latest().value_or(Readings()), folder_), "text/plain; version=0.0.4");
        });
        router_.Get("/healthz", [this](const httplib::Request&, httplib::Response& response) {
            const std::optional<Readings> readings = latest();
            const Result<> health = readings ? check_health(*readings, clock_now()) : fail("the server is starting");
            response.set_content((health ? "ok" : health.error().message) + "\n", "text/plain");
            response.status = health ? status_ok : status_unavailable;
        });
        for (std::jthread& thread : threads_) {
            thread = std::jthread([this](const std::stop_token& stop) { accept_callers(stop); });
        }
    }

    ~Engine() {
        for (std::jthread& thread : threads_) {
            thread.request_stop();
        }
        shut_down(listener_); // Ends their wait in accept.
    }

    Address address() const { return address_of(listener_); }

    void publish(Readings readings) {
        const std::scoped_lock lock(mutex_);
        readings_ = std::move(readings);
    }

private:
    std::optional<Readings> latest() {
        const std::scoped_lock lock(mutex_);
        return readings_;
    }

    void accept_callers(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            if (const FileHandle connection = accept_connection(listener_)) {
                router_.serve(connection);
            } else if (!stop.stop_requested()) {
                std::this_thread::sleep_for(pause_after_error);
            }
        }
    }

    FileHandle listener_;
    std::string folder_;
    Router router_;
    std::mutex mutex_;
    std::optional<Readings> readings_;
    std::array<std::jthread, workers> threads_;
};

Result<std::unique_ptr<MetricsServer>> MetricsServer::listen(const Address& address, const std::string& folder) {
    FileHandle listener = listen_on_tcp(address, backlog);
    if (!listener) {
        const std::string cause = last_system_error();
        return fail("cannot serve metrics on TCP {}: {}; change the metrics setting", to_string(address), cause);
    }
    return std::unique_ptr<MetricsServer>(new MetricsServer(std::make_unique<Engine>(std::move(listener), folder)));
}

MetricsServer::MetricsServer(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

MetricsServer::~MetricsServer() = default;

Address MetricsServer::address() const {
    return engine_->address();
}

void MetricsServer::publish(Readings readings) {
    engine_->publish(std::move(readings));
}

} // namespace farvox::server
