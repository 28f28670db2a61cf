// Parses farvox-server's command line, and runs what it asks for.
#pragma once

namespace farvox::server {

// Gives the exit code: 1 for a failure, and 2 for wrong usage.
int run_server_program(int argc, char** argv);

} // namespace farvox::server
