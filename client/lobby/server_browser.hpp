// Asks the saved servers and the local network for their status, again and again, on a thread of its own.
#pragma once

#include "protocol/net/status.hpp"

#include <memory>
#include <stop_token>
#include <vector>

namespace farvox::client {

struct ServerSummary {
    std::string address;
    std::string title;
    std::string detail;
    bool is_saved = false;
    bool has_trouble = false;
};

class ServerBrowser {
public:
    // With a `search_address`, that one is asked in place of the local network.
    ServerBrowser(std::vector<std::string> saved, std::string search_address);
    ~ServerBrowser();

    ServerBrowser(const ServerBrowser&) = delete;
    ServerBrowser& operator=(const ServerBrowser&) = delete;

    // The saved ones in their order, then the others that answered.
    std::vector<ServerSummary> servers() const;

private:
    struct Findings;

    // The thread shares these and ends by itself, because a name lookup cannot be interrupted.
    std::shared_ptr<Findings> findings_;
    std::stop_source stop_;
};

} // namespace farvox::client
