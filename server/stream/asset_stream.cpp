#include "server/stream/asset_stream.hpp"

#include "protocol/wire/asset_list.hpp"

#include <algorithm>

namespace farvox::server {

AssetShelf::AssetShelf(std::span<const Asset> assets) {
    std::vector<AssetEntry> entries;
    for (const Asset& asset : assets) {
        entries.push_back(asset.entry);
        by_hash_[asset.entry.id.hash] = asset.bytes;
    }
    const SharedBytes list = share(encode_asset_list(entries));
    list_ = AssetId::of(*list);
    by_hash_[list_.hash] = list;
}

const Bytes* AssetShelf::find(const AssetHash& hash) const {
    const auto found = by_hash_.find(hash);
    return found == by_hash_.end() ? nullptr : found->second.get();
}

void AssetStream::want(const AssetHash& hash) {
    if (const Bytes* bytes = shelf_.find(hash); bytes != nullptr && asked_.insert(hash).second) {
        waiting_.push_back({hash, *bytes});
    }
}

message::AssetPart AssetStream::next() {
    FARVOX_ASSERT(is_busy());
    message::AssetPart& rest = waiting_.front();
    const message::AssetPart part{rest.hash, rest.data.first(std::min(rest.data.size(), limits::piece_part_bytes))};
    rest.data = rest.data.subspan(part.data.size());
    if (rest.data.empty()) {
        waiting_.pop_front();
    }
    return part;
}

} // namespace farvox::server
