#include "tests/support/system.hpp"

#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

namespace farvox {

void set_variable(const char* name, const std::string& value) {
    if (value.empty()) {
        unsetenv(name);
    } else {
        setenv(name, value.c_str(), 1);
    }
}

void use_unseen_devices() {
    set_variable("SDL_VIDEODRIVER", "offscreen");
    set_variable("SDL_AUDIODRIVER", "dummy");
    set_variable("LIBGL_ALWAYS_SOFTWARE", "1");
}

void with_broken_disk(const std::function<void()>& work) {
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit none{0, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &none);
    work();
    setrlimit(RLIMIT_FSIZE, &usual);
}

bool is_open_to_others(const std::string& path) {
    using std::filesystem::perms;
    return (std::filesystem::status(path).permissions() & (perms::group_all | perms::others_all)) != perms::none;
}

} // namespace farvox
