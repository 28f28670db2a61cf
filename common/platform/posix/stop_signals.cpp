#include "common/platform/stop_signals.hpp"

#include "common/platform/posix/descriptor.hpp"

#include <sys/signalfd.h>

#include <csignal>

namespace farvox {

FileHandle catch_stop_signals() {
    // A closed log pipe, a file size limit, and reading the terminal from the background all become plain errors.
    for (const int signal : {SIGPIPE, SIGXFSZ, SIGTTIN}) {
        std::signal(signal, SIG_IGN);
    }

    sigset_t signals{};
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);

    // Whoever started us under nohup wants us to outlive the terminal.
    struct sigaction on_hangup {};
    if (sigaction(SIGHUP, nullptr, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN) {
        sigaddset(&signals, SIGHUP);
    }

    FileHandle handle = owning(signalfd(-1, &signals, SFD_CLOEXEC));
    return handle && pthread_sigmask(SIG_BLOCK, &signals, nullptr) == 0 ? std::move(handle) : FileHandle();
}

} // namespace farvox
