#include "server/store/terrain/disk_share.hpp"

#include "server/store/terrain/limits.hpp"

#include <algorithm>
#include <filesystem>

namespace farvox::server {
namespace {

uint64_t bytes_with_log(const std::string& database) {
    uint64_t sum = 0;
    for (const char* suffix : {"", "-wal", "-shm"}) {
        std::error_code missing;
        const uint64_t bytes = std::filesystem::file_size(database + suffix, missing);
        sum += missing ? 0 : bytes;
    }
    return sum;
}

} // namespace

DiskShare DiskShare::measure(const std::string& folder) {
    std::error_code unknown;
    const std::filesystem::space_info disk = std::filesystem::space(folder, unknown);

    // Some file systems, such as ramfs, state no size at all.
    const uint64_t free = unknown || disk.capacity == 0 ? INT64_MAX : std::min<uint64_t>(disk.available, INT64_MAX);
    const uint64_t reserved = limits::disk_reserve_bytes + bytes_with_log(folder + "/world.db");

    DiskShare share;
    share.held_ = bytes_with_log(folder + "/terrain.db");
    share.spare_ = std::max(free + share.held_, reserved) - reserved;
    return share;
}

uint64_t DiskShare::allowed_bytes() const {
    const uint64_t quarter = spare_ / 4;
    return quarter >= limits::least_terrain_store_bytes ? quarter : 0;
}

} // namespace farvox::server
