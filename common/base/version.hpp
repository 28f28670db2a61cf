// The versions of the product and of its wire protocol.
#pragma once

#include <cstdint>
#include <string_view>

namespace farvox {

constexpr uint16_t protocol_version = 1;

// "MAJOR.MINOR.PATCH".
std::string_view version();

} // namespace farvox
