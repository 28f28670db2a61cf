#include "common/platform/system_error.hpp"

#include <cerrno>

namespace farvox {

std::error_code system_cause(int number) {
    return {number, std::generic_category()};
}

std::error_code last_system_cause() {
    return system_cause(errno);
}

bool is_lack_of_room(const std::error_code& cause) {
    return cause == std::errc::no_space_on_device || cause == system_cause(EDQUOT);
}

} // namespace farvox
