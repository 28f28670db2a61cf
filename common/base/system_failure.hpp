// Turns a failure of the operating system into an Error with its code.
#pragma once

#include "common/base/result.hpp"
#include "common/platform/system_error.hpp"

#include <concepts>
#include <filesystem>
#include <system_error>

namespace farvox {

inline ErrorCode code_of(const std::error_code& cause) {
    using std::errc;
    if (is_lack_of_room(cause)) {
        return ErrorCode::disk_full;
    }
    if (cause == errc::permission_denied || cause == errc::operation_not_permitted ||
        cause == errc::read_only_file_system) {
        return ErrorCode::not_allowed;
    }
    return cause == errc::no_such_file_or_directory ? ErrorCode::not_found : ErrorCode::io;
}

// Such as "cannot write world/server.toml: No space left on device". By default the cause is this thread's last.
[[nodiscard]] inline Error system_failure(std::string_view verb, const std::string& object,
                                          const std::error_code& cause = last_system_cause()) {
    return fail(code_of(cause), "cannot {} {}: {}", verb, object, cause.message());
}

[[nodiscard]] Error system_failure(std::string_view verb, const std::same_as<std::filesystem::path> auto& object,
                                   const std::error_code& cause = last_system_cause()) {
    return system_failure(verb, object.string(), cause);
}

} // namespace farvox
