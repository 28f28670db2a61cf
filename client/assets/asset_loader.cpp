#include "client/assets/asset_loader.hpp"

#include "client/assets/limits.hpp"
#include "common/asset/installed.hpp"
#include "common/asset/limits.hpp"
#include "common/base/log.hpp"
#include "protocol/wire/asset_list.hpp"

namespace farvox::client {
namespace {

// What one call reads from the cache: a few milliseconds of a frame.
constexpr size_t looked_up_at_once = 128;
constexpr size_t read_at_once_bytes = 2 * limits::mib;

} // namespace

AssetLoader::AssetLoader(const AssetId& list, std::optional<AssetCache> cache, Needs needs, Path installed)
    : list_(list), installed_(std::move(installed)), cache_(std::move(cache)), needs_(std::move(needs)),
      to_look_up_{list} {}

void AssetLoader::follow(const AssetId& list) {
    list_ = list;
    has_list_ = false;
    to_look_up_ = {list};
    awaited_.clear();
    asked_.clear();
    downloads_ = {};
}

Result<AssetLoader::Progress> AssetLoader::advance(const std::vector<DownloadedAsset>& downloaded) {
    Progress progress;
    for (const auto& [hash, bytes] : downloaded) {
        if (cache_ && asked_.contains(hash)) {
            cache_->put(hash, bytes);
        }
        downloads_.received_bytes += asked_.erase(hash) * bytes.size();
        FARVOX_TRY(accept(hash, share(bytes), progress));
    }

    size_t read_bytes = 0;
    for (size_t count = 0; count < looked_up_at_once && read_bytes < read_at_once_bytes && !to_look_up_.empty();
         ++count) {
        const AssetId id = to_look_up_.front();
        to_look_up_.pop_front();
        if (const SharedBytes kept = look_up(id)) {
            read_bytes += id.size;
            FARVOX_TRY(accept(id.hash, kept, progress));
        } else {
            progress.wanted.push_back(id);
            asked_.insert(id.hash);
            downloads_.wanted_bytes += id.size;
        }
    }
    return progress;
}

SharedBytes AssetLoader::look_up(const AssetId& id) const {
    if (const auto held = held_.find(id.hash); held != held_.end() && held->second->size() == id.size) {
        return held->second;
    }
    std::optional<Bytes> kept = installed_.empty() ? std::nullopt : read_asset_file(installed_, id);
    if (!kept && cache_) {
        kept = cache_->get(id);
    }
    return kept ? share(*std::move(kept)) : nullptr;
}

Result<> AssetLoader::accept(const AssetHash& hash, const SharedBytes& bytes, Progress& progress) {
    // What was asked for an earlier list may still come, and may be on the next one.
    if (held_bytes_ <= limits::client_asset_bytes + limits::asset_bytes && held_.emplace(hash, bytes).second) {
        held_bytes_ += bytes->size();
    }
    if (hash == list_.hash && !std::exchange(has_list_, true)) {
        return read_list(*bytes);
    }
    while (auto named = awaited_.extract(hash)) {
        progress.ready.push_back({std::move(named.mapped()), bytes});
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
    std::erase_if(held_, [&](const auto& held) {
        const bool is_unused = !in_use.contains(held.first);
        held_bytes_ -= is_unused ? held.second->size() : 0;
        return is_unused;
    });
    if (cache_) {
        cache_->keep_only(in_use);
    }
    return {};
}

} // namespace farvox::client
