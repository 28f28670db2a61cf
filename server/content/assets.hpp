// Decodes the files that only clients need into the plain form in which they are sent.
#pragma once

#include "common/asset/asset.hpp"
#include "common/base/result.hpp"

namespace farvox::server {

// Every file of assets/textures. One that cannot be decoded is a failure that names it.
Result<std::vector<Asset>> load_assets();

} // namespace farvox::server
