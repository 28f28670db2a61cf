// Runs the farvox-server that is installed beside the game.
#pragma once

#include "common/base/files.hpp"
#include "common/platform/child_process.hpp"

namespace farvox::client {

// A new file, since another game may still have a server that writes to the old one. Unlike a pipe, a file can neither
// fill up nor break when the game dies.
Result<FileHandle> new_log(const Path& file);

Result<ChildProcess> start_server_program(std::vector<std::string> arguments, const Path& log_file);

// Waits for one of its tools to end, and gives what it printed. A failure has the cause that it logged.
Result<std::string> run_server_tool(std::vector<std::string> arguments, const Path& log_file);

} // namespace farvox::client
