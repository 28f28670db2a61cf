// Prints its arguments and a variable, and then ends well only if it is asked to stop.
#include "common/platform/standard_streams.hpp"
#include "common/platform/stop_signals.hpp"
#include "common/platform/waiter.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
    using namespace farvox;
    prepare_process();
    const FileHandle signals = catch_stop_signals();
    std::optional<Waiter> waiter = Waiter::create();
    if (!waiter || !waiter->watch(signals.get(), 0)) {
        return EXIT_FAILURE;
    }
    const char* secret = std::getenv("FARVOX_SECRET");
    fmt::print("{}|{}\n", fmt::join(argv + 1, argv + argc, "|"), secret != nullptr ? secret : "no secret");
    static_cast<void>(std::fflush(stdout));
    return waiter->wait(std::chrono::minutes(1)).empty() ? EXIT_FAILURE : EXIT_SUCCESS;
}
