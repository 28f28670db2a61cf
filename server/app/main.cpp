// farvox-server: the server and its tools.
#include "common/platform/standard_streams.hpp"
#include "server/app/cli/program.hpp"

int main(int argc, char** argv) {
    farvox::prepare_process();
    return farvox::server::run_server_program(argc, argv);
}
