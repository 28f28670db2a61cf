#include "client/assets/asset_cache.hpp"

#include "common/asset/installed.hpp"
#include "common/base/limits.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view catalogue_file = "catalogue";

std::vector<fs::directory_entry> entries_of(const Path& folder) {
    std::vector<fs::directory_entry> entries;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
        entries.push_back(*entry);
    }
    return entries;
}

// The one in use is set apart, since its time may be no newer than others'.
void forget_old_servers(const Path& in_use) {
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, Path>> servers;
    for (const fs::directory_entry& entry : entries_of(in_use.parent_path())) {
        const bool is_in_use = entry.path().filename() == in_use.filename();
        servers.emplace_back(is_in_use ? fs::file_time_type::max() : entry.last_write_time(ignored), entry.path());
    }
    std::ranges::sort(servers, std::greater());
    for (size_t n = limits::client_cache_worlds; n < servers.size(); ++n) {
        fs::remove_all(servers[n].second, ignored);
    }
}

void write_bytes(const Path& path, ByteView bytes) {
    static_cast<void>(write_file(path, text_of(bytes), Durability::cached)); // it is fetched again next time
}

} // namespace

AssetCache::AssetCache(const Path& cache_folder, ByteView server_key)
    : folder_(cache_folder / "assets" / file_name_of(server_key)) {
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    fs::last_write_time(folder_, fs::file_time_type::clock::now(), ignored);
    forget_old_servers(folder_);
}

std::optional<Bytes> AssetCache::get(const AssetId& id) const {
    return read_asset_file(folder_, id);
}

void AssetCache::put(const AssetHash& hash, ByteView bytes) const {
    write_bytes(folder_ / file_name_of(hash), bytes);
}

void AssetCache::keep_only(const std::set<AssetHash>& hashes) const {
    std::set<std::string> kept{std::string(catalogue_file)};
    for (const AssetHash& hash : hashes) {
        kept.insert(file_name_of(hash));
    }
    for (const fs::directory_entry& entry : entries_of(folder_)) {
        if (std::error_code ignored; !kept.contains(entry.path().filename().string())) {
            fs::remove(entry.path(), ignored);
        }
    }
}

std::optional<Bytes> AssetCache::catalogue() const {
    const Result<std::string> file = read_file(folder_ / catalogue_file, limits::max_server_message_bytes);
    return file ? std::optional(Bytes(file->begin(), file->end())) : std::nullopt;
}

void AssetCache::put_catalogue(ByteView bytes) const {
    write_bytes(folder_ / catalogue_file, bytes);
}

} // namespace farvox::client
