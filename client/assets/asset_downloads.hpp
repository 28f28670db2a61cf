// The assets that have been asked of the server, put together from their parts and checked against their hashes.
#pragma once

#include "protocol/wire/server_messages.hpp"

#include <map>
#include <utility>

namespace farvox::client {

struct DownloadedAsset {
    AssetHash hash{};
    Bytes bytes;
};

class AssetDownloads {
public:
    void expect(const AssetId& id) { awaited_.try_emplace(id.hash, Awaited{id.size}); }

    // Fails unless the part fits an asset that is expected.
    Result<> receive(const message::AssetPart& part);

    // Those that have become whole since the last call.
    std::vector<DownloadedAsset> take() { return std::exchange(whole_, {}); }

private:
    struct Awaited {
        size_t size = 0;
        Bytes bytes;
    };

    std::map<AssetHash, Awaited> awaited_;
    std::vector<DownloadedAsset> whole_;
};

} // namespace farvox::client
