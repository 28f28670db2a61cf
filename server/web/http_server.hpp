// Answers GET requests on a thread of its own, within bounds on time, size and open files.
#pragma once

#include "protocol/net/address.hpp"

#include <functional>
#include <map>
#include <memory>
#include <thread>

namespace httplib {
class Server;
}

namespace farvox::server {

struct HttpAnswer {
    std::string body;
    const char* content_type = "text/plain";
    bool is_available = true; // 503 if not
};

class HttpServer {
public:
    // By path.
    using Routes = std::map<std::string, std::function<HttpAnswer()>>;

    // Port 0 picks a free one.
    static Result<std::unique_ptr<HttpServer>> listen(const Address& address, const Routes& routes);

    ~HttpServer();

    Address address() const { return address_; }

private:
    HttpServer(std::unique_ptr<httplib::Server> server, const Address& address);

    std::unique_ptr<httplib::Server> server_;
    Address address_;
    std::jthread thread_;
};

} // namespace farvox::server
