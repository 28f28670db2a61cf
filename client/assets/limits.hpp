// The bound on the assets that a server can make a client fetch, hold and keep.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t client_asset_bytes = 256 * mib; // for each server; further assets are not fetched

} // namespace farvox::limits
