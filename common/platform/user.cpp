#include "common/platform/user.hpp"

#include <unistd.h>

#include <cstdlib>

namespace farvox {

std::filesystem::path program_file() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::filesystem::path user_data_folder() {
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && data[0] == '/') {
        return data;
    }
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home != nullptr ? home : ".") / ".local/share";
}

std::string login_name() {
    const char* user = std::getenv("USER");
    return user != nullptr ? user : "";
}

unsigned user_number() {
    return geteuid();
}

} // namespace farvox
