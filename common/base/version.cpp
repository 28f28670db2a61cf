#include "common/base/version.hpp"

namespace farvox {

std::string_view version() {
    return FARVOX_VERSION;
}

} // namespace farvox
