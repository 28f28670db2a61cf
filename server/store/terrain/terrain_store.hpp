// terrain.db: a cache, capped in size, of whatever the server could compute again.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/limits.hpp"
#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace farvox::server {

struct TerrainKey {
    uint8_t kind = 0; // The caller's name for the blob's format.
    ChunkKey key;
};

struct TerrainEntry {
    TerrainKey key;
    uint64_t stamp = 0;
    Bytes blob;
};

// Every member may be called from any thread. The oldest entries make room for new ones. A file that is damaged,
// deleted or made by another generator is replaced by an empty one, on opening or later.
class TerrainStore {
public:
    // The caller holds the folder's lock, as an open WorldStore does.
    static Result<std::unique_ptr<TerrainStore>> open(const std::string& folder, uint64_t generator_fingerprint,
                                                      uint64_t max_bytes = limits::terrain_store_bytes);

    // Deletes the cache of a folder in which none is open.
    static void remove(const std::string& folder);

    // Writes what is still queued.
    ~TerrainStore();

    // Gives exactly the bytes that were put with this stamp, or nothing.
    std::optional<Bytes> get(const TerrainKey& key, uint64_t stamp) const;

    // Never blocks: the entry is written shortly with others, or dropped if the disk is too far behind.
    void put(TerrainEntry entry);

    // Writes all the entries in one transaction before it returns.
    Result<> put_now(std::span<const TerrainEntry> entries);

private:
    class Engine;

    explicit TerrainStore(std::unique_ptr<Engine> engine);

    std::unique_ptr<Engine> engine_;
};

} // namespace farvox::server
