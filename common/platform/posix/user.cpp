#include "common/platform/user.hpp"

#include <unistd.h>

#include <cstdlib>

namespace farvox {

const std::string_view program_suffix;

std::filesystem::path program_file() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::filesystem::path installed_data_folder() {
    return program_file().parent_path().parent_path() / "share/farvox";
}

std::optional<std::filesystem::path> home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr && *home != '\0' ? std::optional(home) : std::nullopt;
}

std::filesystem::path user_data_folder() {
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && data[0] == '/') {
        return data;
    }
    return home_folder().value_or(".") / ".local/share";
}

std::string login_name() {
    const char* user = std::getenv("USER");
    return user != nullptr ? user : "";
}

std::string how_to_gain_a_folder() {
    return "run `chown -R " + std::to_string(geteuid()) + "` on it (in Docker, on the host's folder)";
}

} // namespace farvox
