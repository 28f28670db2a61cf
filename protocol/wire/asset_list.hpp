// The list of a server's assets, as it travels.
#pragma once

#include "common/asset/asset.hpp"
#include "common/base/result.hpp"

namespace farvox {

Bytes encode_asset_list(std::span<const AssetEntry> entries);

// Safe on any input that is 8-aligned. An entry's kind may be one that this version does not know.
Result<std::vector<AssetEntry>> decode_asset_list(ByteView bytes);

} // namespace farvox
