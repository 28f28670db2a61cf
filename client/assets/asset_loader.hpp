// Gets the assets that its owner needs, of those that a server lists: from the disk if it can, and else from the
// server.
#pragma once

#include "client/assets/asset_cache.hpp"
#include "client/assets/asset_downloads.hpp"

#include <deque>
#include <functional>

namespace farvox::client {

// How much has come of what had to be asked of the server.
struct DownloadProgress {
    size_t wanted_bytes = 0;
    size_t received_bytes = 0;
};

// It works on its owner's thread and holds no lock, so neither the disk nor a slow asset holds up the connection.
class AssetLoader {
public:
    // Asked once for each entry of a list. No is the answer for what is installed, and for kinds that are of no use.
    using Needs = std::function<bool(const AssetEntry&)>;

    struct Progress {
        std::vector<Asset> ready;
        std::vector<AssetId> wanted; // for the owner to ask of the server
    };

    // `installed` is a folder of assets that is looked in first.
    AssetLoader(const AssetId& list, std::optional<AssetCache> cache, Needs needs, Path installed = {});

    const AssetId& list() const { return list_; }

    // After a reload. All that is needed of the new list becomes ready again, and only what is new is fetched.
    void follow(const AssetId& list);

    // Call it with what has been downloaded since, until is_done(). Fails on a list that is malformed.
    Result<Progress> advance(const std::vector<DownloadedAsset>& downloaded);
    bool is_done() const { return has_list_ && awaited_.empty(); }

    // Whether it can get no further until something is downloaded.
    bool must_wait() const { return !is_done() && to_look_up_.empty(); }

    // For the present list.
    const DownloadProgress& downloads() const { return downloads_; }

private:
    SharedBytes look_up(const AssetId& id) const;
    Result<> accept(const AssetHash& hash, const SharedBytes& bytes, Progress& progress);
    Result<> read_list(ByteView bytes);

    AssetId list_;
    Path installed_;
    std::optional<AssetCache> cache_;
    Needs needs_;
    bool has_list_ = false;
    std::deque<AssetId> to_look_up_;
    std::multimap<AssetHash, AssetEntry> awaited_; // several names may share one asset
    std::set<AssetHash> asked_;                    // of the server, for this list

    // A server sends an asset only once while it lists it, so one is kept for as long.
    std::map<AssetHash, SharedBytes> held_;
    size_t held_bytes_ = 0;
    DownloadProgress downloads_;
};

} // namespace farvox::client
