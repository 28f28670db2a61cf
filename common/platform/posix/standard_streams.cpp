#include "common/platform/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

namespace farvox {

SystemHandle standard_input() {
    return SystemHandle{STDIN_FILENO};
}

bool standard_error_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void show_fatal_error(const std::string& text) {
    std::fprintf(stderr, "farvox: %s\n", text.c_str());
}

// A stream that the parent closed would lend its number to a socket or a database.
void prepare_process() {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
}

} // namespace farvox
