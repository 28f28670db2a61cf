// The assets that a server offers, and those that one client has asked for.
#pragma once

#include "common/asset/asset.hpp"
#include "protocol/wire/server_messages.hpp"

#include <deque>
#include <map>
#include <set>

namespace farvox::server {

class AssetShelf {
public:
    explicit AssetShelf(std::span<const Asset> assets);

    // Of the list of all the others.
    const AssetId& list() const { return list_; }

    // Null for a hash that is not offered.
    SharedBytes find(const AssetHash& hash) const;

private:
    std::map<AssetHash, SharedBytes> by_hash_;
    AssetId list_;
};

// A client is sent each asset once while it stays on the shelf, so that asking again costs the server nothing.
class AssetStream {
public:
    explicit AssetStream(const AssetShelf& shelf) : shelf_(shelf) {}

    void want(const AssetHash& hash);
    bool is_busy() const { return !waiting_.empty(); }

    // While is_busy(). Assets go in the order in which they were asked for. The part holds until the next call.
    message::AssetPart next();

    // After a reload. What was asked for is still sent.
    void follow_shelf();

private:
    struct Waiting {
        AssetHash hash{};
        SharedBytes bytes;
        size_t sent = 0;
    };

    const AssetShelf& shelf_;
    std::set<AssetHash> asked_;
    std::deque<Waiting> waiting_;
    SharedBytes last_sent_;
};

} // namespace farvox::server
