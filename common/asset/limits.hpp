// The bounds on the assets that a server offers.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t listed_assets = 16384;
constexpr size_t asset_bytes = 8 * mib; // of one, and of their list

} // namespace farvox::limits
