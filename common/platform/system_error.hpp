// Why a call of this module failed. Such a call gives false or an empty value, and leaves the cause with its thread.
#pragma once

#include <cerrno>
#include <string>
#include <system_error>

namespace farvox {

inline std::string last_system_error() {
    return std::generic_category().message(errno);
}

inline bool last_system_error_is(std::errc cause) {
    return errno == static_cast<int>(cause);
}

} // namespace farvox
