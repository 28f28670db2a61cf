#include "client/assets/asset_downloads.hpp"

namespace farvox::client {

Result<> AssetDownloads::receive(const message::AssetPart& part) {
    const auto found = awaited_.find(part.hash);
    if (found == awaited_.end()) {
        return fail("an asset that was not asked for");
    }
    auto& [size, bytes] = found->second;
    if (part.data.size() > size - bytes.size()) {
        return fail("an asset is larger than the {} bytes that were listed", size);
    }
    bytes.insert(bytes.end(), part.data.begin(), part.data.end());
    if (bytes.size() < size) {
        return {};
    }
    if (hash_asset(bytes) != part.hash) {
        return fail("an asset does not have the hash that was listed");
    }
    whole_.push_back({part.hash, std::move(bytes)});
    awaited_.erase(found);
    return {};
}

} // namespace farvox::client
