// What one server has sent of its catalogue and assets, on the client's disk.
#pragma once

#include "common/asset/asset.hpp"
#include "common/base/files.hpp"

#include <optional>
#include <set>

namespace farvox::client {

// A file for each asset, named by its hash and checked against it, so damage of any kind is a miss. A disk that fails
// only makes it miss as well. Each server has a folder of its own, so that none can learn what another has sent.
class AssetCache {
public:
    // Removes the folders of the servers that were seen longest ago.
    AssetCache(const Path& cache_folder, ByteView server_key);

    std::optional<Bytes> get(const AssetId& id) const;
    void put(const AssetHash& hash, ByteView bytes) const;
    void keep_only(const std::set<AssetHash>& hashes) const;

    // The one that the server sent last. Its hash goes to the server, which sends its own unless that is the same.
    std::optional<Bytes> catalogue() const;
    void put_catalogue(ByteView bytes) const;

private:
    Path folder_;
};

} // namespace farvox::client
