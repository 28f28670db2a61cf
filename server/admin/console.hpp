// Commands from the server's standard input, run one after another.
#pragma once

#include "common/platform/waiter.hpp"
#include "server/admin/command_runner.hpp"

#include <memory>

namespace farvox::server {

// Answers go to standard output and errors to the log. The end of the input does not stop the server.
class Console {
public:
    Console(Waiter& waiter, uint64_t token);

    // Call once in each round of the loop. `readable` says whether the waiter gave the token.
    void service(bool readable, const CommandRunner& run);

private:
    void read_more();
    std::optional<std::string> take_line();
    void set_watched(bool wanted);

    Waiter& waiter_;
    uint64_t token_;
    bool watched_ = false;
    bool is_file_ = false; // Such an input cannot be waited on, and never blocks.
    bool ended_ = false;
    std::string unread_;
    bool line_is_too_long_ = false;
    std::shared_ptr<bool> busy_ = std::make_shared<bool>(false); // Shared with the reply that is awaited.
};

} // namespace farvox::server
