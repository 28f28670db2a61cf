// Between generated and plain types, for the hashes of assets. Private to this module.
#pragma once

#include "common/asset/asset.hpp"
#include "common/asset/limits.hpp"
#include "protocol/schema/assets_generated.h"
#include "protocol/wire/conversions.hpp"

namespace farvox::wire {

inline auto write_hash(Builder& builder, const AssetHash& hash) {
    return builder.CreateVector(hash.data(), hash.size());
}

inline AssetHash read_hash(const flatbuffers::Vector<uint8_t>& wired, Checker& check) {
    AssetHash hash{};
    if (check.require(wired.size() == hash.size(), "a hash has the wrong length")) {
        std::copy_n(wired.data(), hash.size(), hash.begin());
    }
    return hash;
}

inline flatbuffers::Offset<fb::AssetId> write_asset_id(Builder& builder, const AssetId& id) {
    return fb::CreateAssetId(builder, write_hash(builder, id.hash), id.size);
}

inline AssetId read_asset_id(const fb::AssetId& wired, Checker& check) {
    check.require(wired.size() > 0 && wired.size() <= limits::asset_bytes, "an asset is empty or too large");
    return {read_hash(*wired.hash(), check), wired.size()};
}

} // namespace farvox::wire
