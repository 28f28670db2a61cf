#include "common/platform/user.hpp"

#include <unistd.h>

#include <cstdlib>

namespace farvox {

std::filesystem::path program_file() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::filesystem::path home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : ".";
}

std::filesystem::path user_data_folder() {
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && data[0] == '/') {
        return data;
    }
    return home_folder() / ".local/share";
}

std::string login_name() {
    const char* user = std::getenv("USER");
    return user != nullptr ? user : "";
}

unsigned user_number() {
    return geteuid();
}

} // namespace farvox
