#include "client/assets/asset_loader.hpp"

#include "client/assets/limits.hpp"
#include "common/base/log.hpp"
#include "protocol/wire/asset_list.hpp"

namespace farvox::client {
namespace {

// What one call reads from the cache: a few milliseconds of a frame.
constexpr size_t looked_up_at_once = 128;
constexpr size_t read_at_once_bytes = 2 * limits::mib;

} // namespace

AssetLoader::AssetLoader(const AssetId& list, std::optional<AssetCache> cache, Needs needs)
    : list_(list), cache_(std::move(cache)), needs_(std::move(needs)), to_look_up_{list} {}

Result<AssetLoader::Progress> AssetLoader::advance(const std::vector<DownloadedAsset>& downloaded) {
    Progress progress;
    for (auto& [hash, bytes] : downloaded) {
        if (cache_) {
            cache_->put(hash, bytes);
        }
        FARVOX_TRY(accept(hash, std::move(bytes), progress));
    }

    size_t read_bytes = 0;
    for (size_t count = 0; count < looked_up_at_once && read_bytes < read_at_once_bytes && !to_look_up_.empty();
         ++count) {
        const AssetId id = to_look_up_.front();
        to_look_up_.pop_front();
        if (std::optional<Bytes> cached = cache_ ? cache_->get(id) : std::nullopt) {
            read_bytes += id.size;
            FARVOX_TRY(accept(id.hash, *std::move(cached), progress));
        } else {
            progress.wanted.push_back(id);
        }
    }
    return progress;
}

Result<> AssetLoader::accept(const AssetHash& hash, Bytes bytes, Progress& progress) {
    if (hash == list_.hash && !std::exchange(has_list_, true)) {
        return read_list(bytes);
    }
    const SharedBytes shared = share(std::move(bytes));
    while (auto named = awaited_.extract(hash)) {
        progress.ready.push_back({std::move(named.mapped()), shared});
    }
    return {};
}

// Each name counts toward the limit, since each is decoded on its own.
Result<> AssetLoader::read_list(ByteView bytes) {
    std::set<AssetHash> in_use{list_.hash};
    size_t total_bytes = 0;
    std::vector<AssetEntry> entries = FARVOX_TRY(decode_asset_list(bytes));
    for (AssetEntry& entry : entries) {
        if (!needs_(entry)) {
            continue;
        }
        const auto same = awaited_.find(entry.id.hash);
        if (same != awaited_.end() && same->second.id != entry.id) {
            return fail("the list of assets gives one hash two sizes");
        }
        total_bytes += entry.id.size;
        if (total_bytes > limits::client_asset_bytes) {
            log::warn("the server lists more than {} MiB of assets; the rest are left out",
                      limits::client_asset_bytes / limits::mib);
            break;
        }
        if (in_use.insert(entry.id.hash).second) {
            to_look_up_.push_back(entry.id);
        }
        awaited_.emplace(entry.id.hash, std::move(entry));
    }
    if (cache_) {
        cache_->keep_only(in_use);
    }
    return {};
}

} // namespace farvox::client
