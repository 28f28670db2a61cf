// How a source of commands hands a line over and hears back.
#pragma once

#include "common/base/result.hpp"

#include <functional>

namespace farvox::server {

// Called once on the tick thread, at once or when the command's work is done.
using CommandReply = std::function<void(const Result<std::string>&)>;

struct CommandRequest {
    std::string_view line;
    std::string_view working_folder; // in which its files are named; empty for the server's own
};

using CommandRunner = std::function<void(const CommandRequest&, CommandReply reply)>;

} // namespace farvox::server
