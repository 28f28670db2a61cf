// Gets the assets that its owner needs, of those that a server lists: from the cache if it can, and else from the
// server.
#pragma once

#include "client/assets/asset_cache.hpp"
#include "client/assets/asset_downloads.hpp"

#include <deque>
#include <functional>

namespace farvox::client {

// It works on its owner's thread and holds no lock, so neither the disk nor a slow asset holds up the connection.
class AssetLoader {
public:
    // Asked once for each entry of the list. No is the answer for what is installed, and for kinds that are of no use.
    using Needs = std::function<bool(const AssetEntry&)>;

    struct Progress {
        std::vector<Asset> ready;
        std::vector<AssetId> wanted; // for the owner to ask of the server
    };

    AssetLoader(const AssetId& list, std::optional<AssetCache> cache, Needs needs);

    // Call it with what has been downloaded since, until is_done(). Fails on a list that is malformed.
    Result<Progress> advance(const std::vector<DownloadedAsset>& downloaded);
    bool is_done() const { return has_list_ && awaited_.empty(); }

private:
    Result<> accept(const AssetHash& hash, Bytes bytes, Progress& progress);
    Result<> read_list(ByteView bytes);

    AssetId list_;
    std::optional<AssetCache> cache_;
    Needs needs_;
    bool has_list_ = false;
    std::deque<AssetId> to_look_up_;
    std::multimap<AssetHash, AssetEntry> awaited_; // several names may share one asset
};

} // namespace farvox::client
