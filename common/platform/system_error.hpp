// Why a call of this module failed. Such a call gives false or an empty value, and leaves the cause with its thread.
#pragma once

#include <string>
#include <system_error>

namespace farvox {

std::error_code last_system_cause();

// For the number that a library kept of a system call's failure.
std::error_code system_cause(int number);

// A full disk, or a spent quota.
bool is_lack_of_room(const std::error_code& cause);

inline std::string last_system_error() {
    return last_system_cause().message();
}

inline bool last_system_error_is(std::errc cause) {
    return last_system_cause() == cause;
}

} // namespace farvox
