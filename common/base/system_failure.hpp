// Turns a failure of the operating system into an Error with its code.
#pragma once

#include "common/base/result.hpp"

#include <cerrno>
#include <system_error>

namespace farvox {

inline ErrorCode code_of(const std::error_code& cause) {
    using std::errc;
    if (cause == errc::no_space_on_device || cause.value() == EDQUOT) {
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
                                          const std::error_code& cause = {errno, std::generic_category()}) {
    return fail(code_of(cause), "cannot {} {}: {}", verb, object, cause.message());
}

} // namespace farvox
