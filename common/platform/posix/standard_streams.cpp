#include "common/platform/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace farvox {

SystemHandle standard_input() {
    return SystemHandle{STDIN_FILENO};
}

bool standard_error_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void reserve_standard_streams() {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
}

} // namespace farvox
