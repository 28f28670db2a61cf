#include "server/stream/asset_stream.hpp"

#include "common/base/compression.hpp"
#include "protocol/wire/asset_list.hpp"

#include <algorithm>

namespace farvox::server {

AssetShelf::AssetShelf(std::span<const Asset> assets) {
    std::vector<AssetEntry> entries;
    Bytes recipes; // each is too small to be worth a hash in the list and a file in the cache
    for (const Asset& asset : assets) {
        if (asset.entry.kind == AssetKind::sound_recipes) {
            recipes.insert(recipes.end(), asset.bytes->begin(), asset.bytes->end());
        } else {
            entries.push_back(asset.entry);
            by_hash_[asset.entry.id.hash] = asset.bytes;
        }
    }
    if (!recipes.empty()) {
        const SharedBytes bank = share(compress({recipes}));
        entries.push_back({AssetKind::sound_recipes, "sounds", AssetId::of(*bank)});
        by_hash_[entries.back().id.hash] = bank;
    }
    const SharedBytes list = share(encode_asset_list(entries));
    list_ = AssetId::of(*list);
    by_hash_[list_.hash] = list;
}

SharedBytes AssetShelf::find(const AssetHash& hash) const {
    const auto found = by_hash_.find(hash);
    return found == by_hash_.end() ? nullptr : found->second;
}

void AssetStream::want(const AssetHash& hash) {
    if (SharedBytes bytes = shelf_.find(hash); bytes && asked_.insert(hash).second) {
        waiting_.push_back({hash, std::move(bytes)});
    }
}

message::AssetPart AssetStream::next() {
    FARVOX_ASSERT(is_busy());
    Waiting& asset = waiting_.front();
    last_sent_ = asset.bytes;
    const ByteView rest = ByteView(*last_sent_).subspan(asset.sent);
    const message::AssetPart part{asset.hash, rest.first(std::min(rest.size(), limits::piece_part_bytes))};
    asset.sent += part.data.size();
    if (asset.sent == asset.bytes->size()) {
        waiting_.pop_front();
    }
    return part;
}

void AssetStream::follow_shelf() {
    std::erase_if(asked_, [&](const AssetHash& hash) { return !shelf_.find(hash); });
    for (const Waiting& asset : waiting_) {
        asked_.insert(asset.hash);
    }
}

} // namespace farvox::server
